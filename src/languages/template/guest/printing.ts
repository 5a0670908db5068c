import { formatValue, sprint, sprintf } from '../../../go/fmt.ts';
import { marshal } from '../../../go/json-encode.ts';
import type { ValueKind } from '../wire.ts';
import { widen } from './collections.ts';
import { describeValue, fail, printsAsJson, Scalar, toGo, toPrintable, trap, type Value } from './values.ts';

const NO_VALUE = '<no value>';
const BREAKS_QUOTES = /[^ !#-[\]-\xff]/;
/** A refused verb, an exponent, or a float in hex. */
const SUSPECT_FORMATTING = /%!|e\+|0x[01]/i;

/** Outside this range `%v` writes an exponent. Inside it, JavaScript writes the same digits. */
function printsPlainly(value: number): boolean {
  return value < 0 ? value <= -1e-4 && value > -1e6 : value >= 1e-4 && value < 1e6;
}

function noteRounding(value: Value, site: number): void {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) trap(site, 'rounded');
}

/** What an action writes. */
export function show(value: Value, site: number): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return printsPlainly(value) ? `${value}` : showExtreme(value, site);
  if (value === undefined || value === null) {
    trap(site, 'no-value');
    return NO_VALUE;
  }
  if (typeof value !== 'object') return `${value}`;
  if (!(value instanceof Scalar) && !printsAsJson.has(value)) trap(site, 'collection');
  return formatValue(toPrintable(value));
}

function showExtreme(value: number, site: number): string {
  if (Object.is(value, 0)) return '0';
  if (Math.abs(value) > 1) trap(site, 'exponent', Number.isInteger(value) ? 'whole' : '');
  noteRounding(value, site);
  return formatValue(toGo(value));
}

export function showInQuotes(value: Value, site: number): string {
  const text = typeof value === 'string' ? value : show(value, site);
  if (BREAKS_QUOTES.test(text)) trap(site, 'quotes');
  return text;
}

/** What `html`, `js` and `urlquery` escape. */
export function joined(values: Value[]): string {
  return sprint(values.map((value) => toPrintable(value ?? NO_VALUE)));
}

function kindOf(value: Value): ValueKind {
  if (typeof value === 'number')
    return Number.isInteger(value) && value !== 0 && !printsPlainly(value) ? 'large' : 'float';
  if (typeof value === 'string' || typeof value === 'boolean') return typeof value === 'string' ? 'string' : 'bool';
  if (value === undefined || value === null) return 'nil';
  return typeof widen(value) === 'bigint' ? 'int' : 'other';
}

function isComplex(value: Value): boolean {
  return widen(value) instanceof Scalar;
}

export function printf(site: number, format: Value, ...values: Value[]): string {
  if (typeof format !== 'string') fail(site, `printf needs a format string first, but gets ${describeValue(format)}.`);
  if (values.some(isComplex) && /%[^vT]/.test(format)) {
    fail(site, 'The preview formats a complex number only with %v and %T.');
  }
  const text = sprintf(format, values.map(toPrintable));
  if (SUSPECT_FORMATTING.test(text)) trap(site, 'format', `${values.map(kindOf)}`);
  for (const value of values) noteRounding(value, site);
  return text;
}

export function jsonObject(site: number, value: Value): string {
  if (isComplex(value)) fail(site, 'JSON cannot hold a complex number.');
  noteRounding(value, site);
  return marshal(toGo(value));
}
