import { InputError } from '../../model/diagnostic.ts';
import type { DecoderField } from '../../project/decoder.ts';
import { parseMarker } from './marker.ts';
import { parseScaling, type Scaling } from './scaling.ts';
import { SETTINGS_OF, type Shape, shapeOf } from './shape.ts';

/** A field whose settings have been understood. Reading it and generating code both start from this. */
export interface Plan extends Shape {
  field: DecoderField;
  scaling?: Scaling;
  marker?: bigint;
}

/** These would end a comment or a string, and anko has no way to escape them. */
const NOT_PLAIN_TEXT = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u;

/** Throws an `InputError` that says which setting cannot be used. */
export function planField(field: DecoderField): Plan {
  const shape = shapeOf(field);
  const has = SETTINGS_OF[field.type];
  return {
    ...shape,
    field,
    scaling: has.scaling && parseScaling(field.scale, field.offset),
    marker: has.marker && parseMarker(field, shape),
  };
}

/** The same for what does not change the value: its name and unit, and its place among the other fields. */
export function checkNaming({ name, unit, type }: DecoderField, others: readonly DecoderField[]): void {
  if (name === '') throw new InputError('The field needs a name.');
  if (NOT_PLAIN_TEXT.test(name + unit))
    throw new InputError('A name or a unit cannot hold a line break or a control character.');
  if (others.some((other) => other.name === name)) throw new InputError(`Another field is named "${name}".`);
  if (type === 'id' && others.some((other) => other.type === 'id'))
    throw new InputError('Another field is the device id already.');
}

/** A scaled float is rounded to these digits, which drops the noise of the arithmetic. */
export function scaledFloatDigits({ width }: Plan): number {
  return width === 32 ? 10 : 14;
}
