import { toHex } from '../model/bytes.ts';
import type { ByteOrder } from './integers.ts';

export type Signing = 'unsigned' | 'signed' | 'sign-magnitude';

/** The order in which the bytes arrive, where A is the most significant. Wider values follow the same pattern. */
export type WordOrder = 'ABCD' | 'DCBA' | 'CDAB' | 'BADC';

/** Go rounds a tie to the even digit and JavaScript rounds it up. Times this, a value is no longer a tie. */
export const PAST_A_TIE = 1 + Number.EPSILON;

const FLOAT32_DIGITS = 9;
const LAST_TIME = Date.UTC(9999, 11, 31);

function mostSignificantFirst(bytes: Uint8Array, order: ByteOrder): Uint8Array {
  return order === 'be' ? bytes : bytes.toReversed();
}

/** Where the bytes of a value lie, the most significant first. Swapped words need an even size. */
export function placesOf(size: number, order: WordOrder): number[] {
  const swapsPairs = order === 'CDAB' || order === 'BADC';
  const places = Array.from({ length: size }, (_, at) => (swapsPairs ? at ^ 1 : at));
  return order === 'DCBA' || order === 'CDAB' ? places.reverse() : places;
}

/** What a pattern of that many bits stands for. */
export function withSign(pattern: bigint, width: number, signing: Signing): bigint {
  if (signing === 'unsigned') return pattern;
  const signed = BigInt.asIntN(width, pattern);
  return signing === 'sign-magnitude' && signed < 0n ? -BigInt.asUintN(width - 1, pattern) : signed;
}

/** An integer as wide as the bytes, of which there is at least one. */
export function readInteger(bytes: Uint8Array, order: ByteOrder, signing: Signing): bigint {
  return withSign(BigInt(`0x${toHex(mostSignificantFirst(bytes, order))}`), bytes.length * 8, signing);
}

/** To that many significant digits, exactly as generated decoders do it. */
export function roundToDigits(value: number, digits: number): number {
  return Number((value * PAST_A_TIE).toPrecision(digits));
}

/** A float of four or eight bytes. The first comes with the fewest digits that name it: 0.1, not 0.10000000149. */
export function readFloat(bytes: Uint8Array, order: WordOrder): number {
  const view = new DataView(Uint8Array.from(placesOf(bytes.length, order), (place) => bytes[place] as number).buffer);
  if (bytes.length === 8) return view.getFloat64(0);
  const exact = view.getFloat32(0);
  for (let digits = 1; digits <= FLOAT32_DIGITS; digits++) {
    const short = roundToDigits(exact, digits);
    if (Object.is(Math.fround(short), exact)) return short;
  }
  return exact;
}

/** The digits, leading zeros included, or undefined when a nibble is over 9. */
export function readBcd(bytes: Uint8Array, order: ByteOrder): string | undefined {
  const digits = toHex(mostSignificantFirst(bytes, order));
  return /^\d+$/.test(digits) ? digits : undefined;
}

export function readBits(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(2).padStart(8, '0')).join(' ');
}

/** ISO 8601 in UTC, or undefined past the year 9999. */
export function readUnixTime(bytes: Uint8Array, order: ByteOrder, unit: 's' | 'ms'): string | undefined {
  const time = Number(readInteger(bytes, order, 'unsigned')) * (unit === 's' ? 1000 : 1);
  return time > LAST_TIME ? undefined : new Date(time).toISOString().replace('.000Z', 'Z');
}
