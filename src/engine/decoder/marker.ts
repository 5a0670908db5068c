import { readInteger } from '../../capture/readings.ts';
import { fromHex } from '../../model/bytes.ts';
import { InputError } from '../../model/diagnostic.ts';
import { countOf } from '../../model/text.ts';
import type { DecoderField, FieldType } from '../../project/decoder.ts';
import { cleanNumber, DECIMAL } from './scaling.ts';
import { orderedBytes, patternOf, type Shape } from './shape.ts';

const SPACED_BYTES = /^[\da-f]{2}(?:\s+[\da-f]{2})+$/i;
const HEX_NUMBER = /^(?:0x)?([\da-f]+)$/i;

function fromBytes(text: string, { at, size }: DecoderField, shape: Shape): bigint {
  const bytes = fromHex(text.replace(/\s/g, ''));
  if (bytes.length !== size)
    throw new InputError(`The marker has ${countOf(bytes.length, 'byte')}, and the field has ${size}.`);
  return patternOf(shape, orderedBytes({ ...shape, places: shape.places.map((place) => place - at) }, bytes));
}

function fromFloat(value: number, width: number): bigint {
  const bytes = new Uint8Array(width / 8);
  new DataView(bytes.buffer)[width === 32 ? 'setFloat32' : 'setFloat64'](0, value);
  return readInteger(bytes, 'be', 'unsigned');
}

/** Undefined for a negative number that the type cannot hold. */
function fromInteger(value: bigint, type: FieldType, width: number): bigint | undefined {
  if (value >= 0n) return type === 'bcd' || type === 'hex' ? BigInt(`0x${value}`) : value;
  const signBit = 1n << BigInt(width - 1);
  if (type === 'sign-magnitude') return -value < signBit ? signBit - value : undefined;
  return -value <= signBit ? BigInt.asUintN(width, value) : undefined;
}

function fromNumber(text: string, type: FieldType, width: number): bigint | undefined {
  if (type === 'float' && DECIMAL.test(text)) return fromFloat(Number(text), width);
  if (/^[+-]?\d+$/.test(text)) return fromInteger(BigInt(text), type, width);
  const digits = HEX_NUMBER.exec(text)?.[1];
  if (digits !== undefined) return BigInt(`0x${digits}`);
  throw new InputError(
    `The marker is "${text}", but must be the value before scaling, such as -32768 or 0x8000, or its bytes, such as 80 00.`,
  );
}

/** The bits that mean "no reading". Undefined when the field has no marker. */
export function parseMarker(field: DecoderField, shape: Shape): bigint | undefined {
  const text = cleanNumber(field.marker);
  if (text === '') return undefined;
  const pattern = SPACED_BYTES.test(text) ? fromBytes(text, field, shape) : fromNumber(text, field.type, shape.width);
  if (pattern === undefined || pattern >> BigInt(shape.width) !== 0n)
    throw new InputError(`The marker ${text} does not fit in the field's ${countOf(shape.width, 'bit')}.`);
  return pattern;
}
