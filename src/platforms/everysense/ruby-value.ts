import { describeJson, type Json, JsonNumber } from '../../model/json.ts';
import type { FieldSummary, ValueKind } from '../../model/survey.ts';
import { plainFloat, roundsAsDouble, scientificFloat } from '../common/numbers.ts';
import type { ValueType } from './settings.ts';

/** What `type_of_value` makes of a value. `retyped` keeps its meaning, and `damaged` does not. */
export type Forced = { json: Json; effect?: 'retyped' | 'damaged' } | { raises: string };

const INTEGER_PREFIX = /^[ \t-\r]*([+-]?\d+(?:_\d+)*)/;
const FLOAT_PREFIX = /^[ \t-\r]*([+-]?(?:\d+(?:_\d+)*(?:\.\d+(?:_\d+)*)?|\.\d+(?:_\d+)*)(?:e[+-]?\d+(?:_\d+)*)?)/i;
const ESCAPES: Record<string, string> = {
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '\x1b': 'e',
  '"': '"',
  '\\': '\\',
  '#': '#',
};

/** The first of Integer, Float and String that damages none of a sensor's values. */
export function proposeType({ kinds, exceedsDouble }: Pick<FieldSummary, 'kinds' | 'exceedsDouble'>): ValueType {
  const only = (...allowed: ValueKind[]): boolean => kinds.length > 0 && kinds.every((kind) => allowed.includes(kind));
  if (only('integer', 'long', 'huge')) return 'Integer';
  return only('integer', 'long', 'huge', 'real') && !exceedsDouble ? 'Float' : 'String';
}

/** `Float#to_s`. */
function floatText(value: number): string {
  const size = Math.abs(value);
  if (!Number.isFinite(size)) return String(value);
  if (size === 0 || (size >= 1e-4 && (size < 1e15 || !Number.isInteger(size)))) return plainFloat(value);
  const { mantissa, exponent } = scientificFloat(value);
  return `${mantissa}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

function inspectString(text: string): string {
  const spell = (sign: string): string =>
    ESCAPES[sign] ?? `u${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
  return `"${text.replace(/(?!\x85)["\\\p{Cc}\u2028\u2029]|#(?=[{$@])/gu, (sign) => `\\${spell(sign)}`)}"`;
}

/** Ruby 3.1's own notation. */
function inspect(value: Json): string {
  if (value === null) return 'nil';
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'string') return inspectString(value);
  if (value instanceof JsonNumber) return value.isInteger ? value.text.replace(/^-0$/, '0') : floatText(value.value);
  if (Array.isArray(value)) return `[${value.map(inspect).join(', ')}]`;
  return `{${[...value].map(([key, member]) => `${inspectString(key)}=>${inspect(member)}`).join(', ')}}`;
}

function toText(value: Json): Forced {
  if (typeof value === 'string') return { json: value };
  if (value === null) return { json: '', effect: 'retyped' };
  const isRounded = value instanceof JsonNumber && !value.isInteger && roundsAsDouble(value);
  return { json: inspect(value), effect: isRounded ? 'damaged' : 'retyped' };
}

function toInteger(number: JsonNumber): Forced {
  if (number.isInteger) return { json: number.text === '-0' ? new JsonNumber('0') : number };
  if (!Number.isFinite(number.value)) return { raises: 'it is too large for a Float' };
  const json = new JsonNumber(String(BigInt(Math.trunc(number.value))));
  return Number.isInteger(number.value) && !roundsAsDouble(number) ? { json } : { json, effect: 'damaged' };
}

function toFloat(number: JsonNumber): Forced {
  if (!Number.isFinite(number.value)) return { raises: 'it is too large for a Float' };
  const json = new JsonNumber(floatText(number.value));
  return roundsAsDouble(number) ? { json, effect: 'damaged' } : { json };
}

/** Ruby reads the longest number at the start of a text, and 0 if there is none. */
function numberFromText(text: string, type: 'Integer' | 'Float'): Forced {
  const prefix = (type === 'Integer' ? INTEGER_PREFIX : FLOAT_PREFIX).exec(text)?.[1];
  const digits = prefix?.replaceAll('_', '') ?? '0';
  const forced =
    type === 'Integer' ? { json: new JsonNumber(String(BigInt(digits))) } : toFloat(new JsonNumber(digits));
  return 'raises' in forced ? forced : { effect: prefix === text.trim() ? 'retyped' : 'damaged', ...forced };
}

/** `to_i`, `to_f` or `to_s`, as the output plugin applies them. */
export function forceType(value: Json, type: ValueType): Forced {
  if (type === 'String') return toText(value);
  if (value instanceof JsonNumber) return type === 'Integer' ? toInteger(value) : toFloat(value);
  if (value === null || typeof value === 'string') return numberFromText(value ?? '', type);
  return { raises: `Ruby cannot make a number of ${describeJson(value)}` };
}
