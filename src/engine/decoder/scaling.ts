import { InputError } from '../../model/diagnostic.ts';

/**
 * `(raw * multiplier + addend) / divisor`, all whole. One division rounds once, so 212 at a scale of 0.1 is 21.2,
 * where a multiplication gives 21.200000000000003.
 */
export interface Scaling {
  multiplier: number;
  addend: number;
  divisor: number;
}

type Fraction = [numerator: bigint, denominator: bigint];

export const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,2}))?$/i;

/** Data sheets write their minus as a dash. */
export function cleanNumber(typed: string): string {
  return typed.trim().replace(/[−–]/g, '-');
}

function parseDecimal(text: string): Fraction | undefined {
  const match = DECIMAL.exec(text.trim());
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  const digits = BigInt(`${sign}${whole}${fraction}`);
  const power = Number(exponent) - fraction.length;
  return power < 0 ? [digits, 10n ** BigInt(-power)] : [digits * 10n ** BigInt(power), 1n];
}

function parseFraction(setting: string, typed: string): Fraction {
  const [above = '', below = '1', more] = cleanNumber(typed).split('/');
  const [top, bottom] = [parseDecimal(above || '1'), parseDecimal(below)];
  if (!top || !bottom || bottom[0] <= 0n || more !== undefined) {
    const advice = typed.includes(',') ? 'with a point and no comma' : 'such as 0.1, -40 or 175/65535';
    throw new InputError(`The ${setting} is "${typed}", but must be a number ${advice}.`);
  }
  return [top[0] * bottom[1], top[1] * bottom[0]];
}

function commonDivisor(a: bigint, b: bigint): bigint {
  if (b === 0n) return a < 0n ? -a : a;
  return commonDivisor(b, a % b);
}

/** Undefined when it changes nothing. */
export function parseScaling(scale: string, offset: string): Scaling | undefined {
  const [times, per] = parseFraction('scale', scale.trim() || '1');
  const [plus, over] = parseFraction('offset', offset.trim() || '0');
  if (times === 0n) throw new InputError('A scale of 0 would give every frame the same value.');
  if (times === per && plus === 0n) return undefined;
  const terms = [times * over, plus * per, per * over];
  const common = terms.reduce(commonDivisor);
  const [multiplier, addend, divisor] = terms.map((term) => Number(term / common)) as [number, number, number];
  if (![multiplier, addend, divisor].every(Number.isSafeInteger))
    throw new InputError('The scale and the offset need more than 15 digits. Round them, or write a fraction.');
  return { multiplier, addend, divisor };
}

export function applyScaling(raw: number, { multiplier, addend, divisor }: Scaling): number {
  return (raw * multiplier + addend) / divisor;
}

/** The same as an expression, which anko and JavaScript write alike. */
export function writeScaling(raw: string, { multiplier, addend, divisor }: Scaling): string {
  const product = multiplier === 1 ? raw : `${raw} * ${multiplier < 0 ? `(${multiplier})` : multiplier}`;
  const sum = addend === 0 ? product : `${product} ${addend < 0 ? '-' : '+'} ${Math.abs(addend)}`;
  if (divisor === 1) return sum;
  return `${addend === 0 ? sum : `(${sum})`} / ${divisor}`;
}
