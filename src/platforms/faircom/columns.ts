import { describeJson, type Json, JsonNumber, stringifyJson } from '../../model/json.ts';
import type { FieldSummary, ValueKind } from '../../model/survey.ts';
import { textToByteString } from '../../model/text.ts';
import { parseTimestamp } from '../../model/time.ts';
import { roundsAsDouble } from '../common/numbers.ts';
import { type Column, completed, type FieldType, MOST_DIGITS, MOST_LENGTH, USUAL_LENGTH } from './settings.ts';

export const JSON_COLUMN: Column = { type: 'json' };
const MOST_BYTES_A_UNIT = 3;

/** A type that holds every value of the survey, with room for those to come. */
export function proposeColumn({ kinds, longest, exceedsDouble }: FieldSummary): Column {
  const seen = kinds.filter((kind) => kind !== 'null');
  const only = (...allowed: ValueKind[]): boolean => seen.length > 0 && seen.every((kind) => allowed.includes(kind));
  if (only('boolean')) return { type: 'bit' };
  if (only('integer', 'long')) return { type: 'bigint' };
  if (only('integer', 'long', 'huge')) return completed({ type: 'number' });
  if (only('integer', 'long', 'real') && !exceedsDouble) return { type: 'float' };
  if (!only('string')) return JSON_COLUMN;
  const length = Math.max(USUAL_LENGTH, 2 ** Math.ceil(Math.log2(longest * MOST_BYTES_A_UNIT)));
  return length > MOST_LENGTH ? { type: 'lvarchar' } : { type: 'varchar', length };
}

/** What a field holds in place of a value that it cannot keep, and why. */
class Misfit {
  constructor(
    readonly cause: string,
    readonly stored: Json = null,
  ) {}
}

type Fitter = (value: Json, column: Column) => Misfit | undefined;

/** Undefined when the field keeps the value as it is. */
export function misfitOf(value: Json, column: Column): Misfit | undefined {
  return value === null ? undefined : FITTERS[column.type](value, column);
}

const wrongKind = (value: Json): Misfit => new Misfit(`it is ${describeJson(value)}`);

/** The digits without leading and trailing zeros, and how many places the last one stands after the point. */
function decimalOf(text: string): { digits: string; scale: number } {
  const [, whole = '', fraction = '', exponent = '0'] = /(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?/i.exec(text) ?? [];
  const all = whole + fraction;
  let end = all.length;
  while (all[end - 1] === '0') end--;
  const digits = all.slice(0, end).replace(/^0+/, '');
  return { digits, scale: digits ? end - whole.length - Number(exponent) : 0 };
}

function integer(bits: number): Fitter {
  const bound = 2 ** (bits - 1);
  return (value) => {
    if (!(value instanceof JsonNumber)) return wrongKind(value);
    if (value.isInteger && Math.abs(value.value) < bound) return undefined;
    const { digits, scale } = decimalOf(value.text);
    if (scale > 0) return new Misfit('it has a fraction');
    const exact = Math.abs(value.value) <= bound && BigInt(digits + '0'.repeat(-scale)) * (value.value < 0 ? -1n : 1n);
    return exact !== false && BigInt.asIntN(bits, exact) === exact ? undefined : new Misfit('it is out of range');
  };
}

const float: Fitter = (value) => {
  if (!(value instanceof JsonNumber)) return wrongKind(value);
  if (!roundsAsDouble(value)) return undefined;
  if (!Number.isFinite(value.value)) return new Misfit('it is out of range');
  return new Misfit('it has more digits than a 64-bit float', new JsonNumber(String(value.value)));
};

const real: Fitter = (value) => {
  if (!(value instanceof JsonNumber)) return wrongKind(value);
  const single = Math.fround(value.value);
  if (!Number.isFinite(single)) return new Misfit('it is out of range');
  let digits = 1;
  while (Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  const stored = Number(single.toPrecision(digits));
  if (stored === value.value) return undefined;
  return new Misfit('it has more digits than a 32-bit float', new JsonNumber(String(stored)));
};

const decimal: Fitter = (value, { length = MOST_DIGITS, scale: room = 0 }) => {
  if (!(value instanceof JsonNumber)) return wrongKind(value);
  const { digits, scale } = decimalOf(value.text);
  if (scale > room) return new Misfit(`it has more than ${room} decimals`);
  return digits.length - scale > length - room ? new Misfit('it is out of range') : undefined;
};

const text: Fitter = (value, { length = Number.POSITIVE_INFINITY }) => {
  if (typeof value !== 'string') return wrongKind(value);
  if (value.length * MOST_BYTES_A_UNIT <= length) return undefined;
  const bytes = textToByteString(value).length;
  return bytes > length ? new Misfit(`it is ${bytes} bytes long`) : undefined;
};

const binary: Fitter = (value, { length = Number.POSITIVE_INFINITY }) => {
  if (typeof value !== 'string' || value.length % 2 || /[^\da-f]/i.test(value)) return new Misfit('it is not hex');
  return value.length / 2 > length ? new Misfit(`it is ${value.length / 2} bytes long`) : undefined;
};

function iso(asTimestamp: (text: string) => string): Fitter {
  return (value) => {
    const valid = typeof value === 'string' && parseTimestamp(asTimestamp(value)) !== undefined;
    return valid ? undefined : new Misfit('it is not written in ISO 8601');
  };
}

const anything: Fitter = () => undefined;

const FITTERS: Record<FieldType, Fitter> = {
  bit: (value) => (/^(true|false|0|1)$/.test(stringifyJson(value)) ? undefined : wrongKind(value)),
  tinyint: integer(8),
  smallint: integer(16),
  integer: integer(32),
  bigint: integer(64),
  real,
  float,
  number: decimal,
  money: decimal,
  char: text,
  varchar: text,
  lvarchar: text,
  date: iso((date) => `${date}T00:00:00Z`),
  time: iso((time) => `2000-01-01T${time}Z`),
  timestamp: iso((stamp) => (/(Z|[+-]\d\d:\d\d)$/.test(stamp) ? stamp : `${stamp}Z`)),
  binary,
  varbinary: binary,
  lvarbinary: binary,
  json: anything,
  variant: anything,
};
