import { readBcd, readFloat, roundToDigits, withSign } from '../../capture/readings.ts';
import { fromHex } from '../../model/bytes.ts';
import { type Plan, scaledFloatDigits } from './plan.ts';
import { applyScaling } from './scaling.ts';
import { hexDigits, orderedBytes, patternOf } from './shape.ts';

export type FieldValue = number | bigint | boolean | string;

export function fitsIn({ field }: Plan, frame: Uint8Array): boolean {
  return field.at + field.size <= frame.length;
}

function scaledFloat(plan: Plan, raw: number): number | undefined {
  const value = plan.scaling ? roundToDigits(applyScaling(raw, plan.scaling), scaledFloatDigits(plan)) : raw;
  return Number.isFinite(value) ? value : undefined;
}

function scaledInteger({ scaling }: Plan, raw: bigint): number | bigint {
  return scaling ? applyScaling(Number(raw), scaling) : raw;
}

/** The value in a frame that it fits in, as the inspector reads it. Undefined when there is no reading. */
export function readField(plan: Plan, frame: Uint8Array): FieldValue | undefined {
  const { field, width, marker } = plan;
  const ordered = orderedBytes(plan, frame);
  const pattern = patternOf(plan, ordered);
  if (pattern === marker) return undefined;
  switch (field.type) {
    case 'flag':
      return pattern !== 0n;
    case 'hex':
    case 'id':
      return hexDigits(pattern, width);
    case 'float':
      return scaledFloat(plan, readFloat(ordered, 'ABCD'));
    case 'bcd': {
      const digits = readBcd(fromHex(hexDigits(pattern, field.size * 8)), 'be');
      return digits === undefined ? undefined : scaledInteger(plan, BigInt(digits));
    }
    default:
      return scaledInteger(plan, withSign(pattern, width, field.type));
  }
}
