import { placesOf, readInteger } from '../../capture/readings.ts';
import { InputError } from '../../model/diagnostic.ts';
import { countOf } from '../../model/text.ts';
import type { DecoderField, FieldType } from '../../project/decoder.ts';

/** An ES5 number holds every integer of this many bytes. */
export const MOST_EXACT_BYTES = 6;

/** The settings that a type has. It ignores the others. */
export const SETTINGS_OF: Record<FieldType, { bits?: true; scaling?: true; marker?: true }> = {
  unsigned: { bits: true, scaling: true, marker: true },
  signed: { bits: true, scaling: true, marker: true },
  'sign-magnitude': { bits: true, scaling: true, marker: true },
  bcd: { bits: true, scaling: true, marker: true },
  float: { scaling: true, marker: true },
  flag: { bits: true, marker: true },
  hex: { marker: true },
  id: {},
};

/** Which bits of a frame make a field. */
export interface Shape {
  /** Offsets in the frame, the most significant byte first. */
  places: number[];
  /** The lowest bit. */
  shift: number;
  width: number;
}

export function shapeOf({ at, size, type, order, bits }: DecoderField): Shape {
  if (type === 'float' && size !== 4 && size !== 8)
    throw new InputError(`A float has 4 or 8 bytes, and this field has ${size}.`);
  if ((order === 'CDAB' || order === 'BADC') && size % 2 === 1)
    throw new InputError(`The order ${order} needs an even number of bytes, and this field has ${size}.`);
  const places = placesOf(size, order).map((place) => at + place);
  if (!bits || !SETTINGS_OF[type].bits) return { places, shift: 0, width: size * 8 };
  if (size > MOST_EXACT_BYTES)
    throw new InputError(`Bits are picked from up to ${MOST_EXACT_BYTES} bytes. Keep only the bytes that hold them.`);
  const highest = bits.lowest + bits.count - 1;
  if (highest >= size * 8)
    throw new InputError(`There is no bit ${highest}: the highest in ${countOf(size, 'byte')} is ${size * 8 - 1}.`);
  return { places, shift: bits.lowest, width: bits.count };
}

/** The field's bytes, the most significant first. */
export function orderedBytes({ places }: Shape, frame: Uint8Array): Uint8Array {
  return Uint8Array.from(places, (place) => frame[place] as number);
}

/** The field's bits as an unsigned number. */
export function patternOf({ shift, width }: Shape, ordered: Uint8Array): bigint {
  return BigInt.asUintN(width, readInteger(ordered, 'be', 'unsigned') >> BigInt(shift));
}

export function hexDigits(pattern: bigint, width: number): string {
  return pattern.toString(16).padStart(Math.ceil(width / 4), '0');
}

/** In upper case, because the anko of 2018 cannot read a hex number with a lower-case e. */
export function hexLiteral(pattern: bigint, width: number): string {
  return `0x${hexDigits(pattern, width).toUpperCase()}`;
}

/** "Byte 5, bit 0", "Bytes 24-25". */
export function describeBytes({ at, size, type, bits }: DecoderField): string {
  const span = (noun: string, first: number, count: number): string =>
    count === 1 ? `${noun} ${first}` : `${noun}s ${first}-${first + count - 1}`;
  const bytes = span('Byte', at, size);
  return bits && SETTINGS_OF[type].bits ? `${bytes}, ${span('bit', bits.lowest, bits.count)}` : bytes;
}
