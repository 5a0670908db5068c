import type { Signing } from '../../capture/readings.ts';
import { type Plan, scaledFloatDigits } from './plan.ts';
import { writeScaling } from './scaling.ts';

/** Notes that the script needs a helper, and gives the call. */
export type Call = (helper: string, ...values: (string | number)[]) => string;

export interface Helper {
  code: string;
  /** Other helpers that it calls. */
  needs?: string[];
}

/** How a field gets its value. */
export interface FieldCode {
  /** Goes into the variable `value` first, for the two expressions below. */
  value?: string;
  /** False when the bits are no number. */
  isValid?: string;
  result: string;
}

/** The pieces of a script, in the script's own language. */
export interface ScriptParts {
  /** The length that a frame must have. */
  needed: number;
  deviceId: string;
  /** The lines that fill `payload`. */
  statements: string[];
  usesValue: boolean;
  names: string[];
  /** In the order of the dialect's table. */
  helpers: string[];
}

/** What differs between the languages that a decoder is generated in. */
export interface Dialect {
  comment: string;
  indent: string;
  endOfStatement: string;
  helpers: Record<string, Helper>;
  openIf(condition: string): string;
  isNotMarker(plan: Plan, marker: bigint, call: Call): string;
  field(plan: Plan, call: Call): FieldCode;
  script(parts: ScriptParts): string;
}

export function writePlaces(places: readonly number[]): string {
  return `[${places.join(', ')}]`;
}

/** The field's bits as a number. */
export function writePattern({ places, shift, width }: Plan, call: Call): string {
  const whole = call('unsigned', writePlaces(places));
  return width === places.length * 8 ? whole : call('bitRange', whole, shift, width);
}

export function writeSigned(pattern: string, width: number, signing: Signing, call: Call): string {
  return signing === 'unsigned' ? pattern : call(signing === 'signed' ? 'signed' : 'signMagnitude', pattern, width);
}

export function floatCode(plan: Plan, raw: string, isValid: string, call: Call): FieldCode {
  const value = plan.scaling ? call('rounded', writeScaling(raw, plan.scaling), scaledFloatDigits(plan)) : raw;
  return { value, isValid, result: 'value' };
}
