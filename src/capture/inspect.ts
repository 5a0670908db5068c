import { decodeText } from '../model/text.ts';
import type { ByteOrder } from './integers.ts';
import { readBcd, readBits, readFloat, readInteger, readUnixTime, type WordOrder } from './readings.ts';

/** One way to read a selection: a value, or one for each byte order, big-endian first. Undefined where none is valid. */
export interface Reading {
  label: string;
  values: (string | undefined)[];
}

const COMMON_WIDTHS = [1, 2, 3, 4, 8];
const MAX_NUMBER_BYTES = 8;
const MAX_TEXT_BYTES = 256;
const CONTROL_PICTURES = 0x2400;

function inBothOrders(label: string, bytes: Uint8Array, read: (order: ByteOrder) => unknown): Reading {
  const orders: ByteOrder[] = bytes.length === 1 ? ['be'] : ['be', 'le'];
  return { label, values: orders.map((order) => read(order)?.toString()) };
}

const showFloat = (value: number): string => (Math.abs(value) >= 1e10 ? value.toExponential() : String(value));

function numberReadings(bytes: Uint8Array): Reading[] {
  const bits = bytes.length * 8;
  const integers = [
    inBothOrders(`uint${bits}`, bytes, (order) => readInteger(bytes, order, 'unsigned')),
    inBothOrders(`int${bits}`, bytes, (order) => readInteger(bytes, order, 'signed')),
  ];
  if (bits !== 32 && bits !== 64) return integers;
  const floats = (orders: WordOrder[]): Reading => ({
    label: `float${bits} ${orders.join(' / ')}`,
    values: orders.map((order) => showFloat(readFloat(bytes, order))),
  });
  return [...integers, floats(['ABCD', 'DCBA']), floats(['CDAB', 'BADC'])];
}

function timeReadings(bytes: Uint8Array): Reading[] {
  const units = bytes.length === 4 ? (['s'] as const) : bytes.length > 5 ? (['s', 'ms'] as const) : [];
  return units.map((unit) => inBothOrders(`Unix time, ${unit}`, bytes, (order) => readUnixTime(bytes, order, unit)));
}

function textReading(bytes: Uint8Array): Reading {
  const visible = Array.from(decodeText(bytes.subarray(0, MAX_TEXT_BYTES)), (character) =>
    character < ' ' ? String.fromCharCode(CONTROL_PICTURES + character.charCodeAt(0)) : character,
  );
  return { label: 'text', values: [visible.join('') + (bytes.length > MAX_TEXT_BYTES ? '…' : '')] };
}

/** What the bytes `from` to `to` of a frame could mean. From a single byte, every common width is read on. */
export function inspect(frame: Uint8Array, from: number, to: number): Reading[] {
  const selected = frame.subarray(from, to);
  if (selected.length === 0) return [];
  if (selected.length > MAX_NUMBER_BYTES) return [textReading(selected)];
  const widths =
    selected.length === 1 ? COMMON_WIDTHS.filter((width) => from + width <= frame.length) : [selected.length];
  const numbers = widths.map((width) => frame.subarray(from, from + width));
  return [
    ...numbers.flatMap(numberReadings),
    inBothOrders('sign and magnitude', selected, (order) => readInteger(selected, order, 'sign-magnitude')),
    inBothOrders('BCD', selected, (order) => readBcd(selected, order)),
    { label: 'bits', values: [readBits(selected)] },
    textReading(selected),
    ...timeReadings(numbers.find((bytes) => bytes.length === 4) ?? selected),
  ].filter(({ values }) => values.some((value) => value !== undefined));
}
