import type { JsonNumber } from '../../model/json.ts';

const DOUBLE_DIGITS = 17;

/** Whether a 64-bit float would lose digits of the number as it was written. */
export function roundsAsDouble(number: JsonNumber): boolean {
  const { text, value } = number;
  if (!Number.isFinite(value)) return true;
  if (number.isInteger) return !Number.isSafeInteger(value) && BigInt(value) !== BigInt(text);
  if (value !== 0 && text.length <= DOUBLE_DIGITS) return false;
  const digits = /[1-9](?:\d*[1-9])?/.exec(text.replace(/\.|[eE].*/g, ''))?.[0] ?? '';
  return digits.length > (value === 0 ? 0 : DOUBLE_DIGITS);
}

/** Without an exponent, and with ".0" after a whole number. For zero, and sizes from 1e-6 to under 1e21. */
export function plainFloat(value: number): string {
  if (Object.is(value, -0)) return '-0.0';
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** The shortest digits that read back as the value, always with a fraction, and their power of ten. */
export function scientificFloat(value: number): { mantissa: string; exponent: number } {
  const [mantissa = '', exponent] = value.toExponential().split('e');
  return { mantissa: mantissa.includes('.') ? mantissa : `${mantissa}.0`, exponent: Number(exponent) };
}
