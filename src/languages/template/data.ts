import { InputError } from '../../model/diagnostic.ts';
import { isJsonObject, type Json, JsonNumber, stringifyJson } from '../../model/json.ts';
import { JsonSyntaxError, parseJson } from '../../model/json-parser.ts';
import { LIMITS } from '../../model/limits.ts';
import { decodeText, textToByteString } from '../../model/text.ts';
import type { ListenerVariables } from '../common/listener-variables.ts';
import { INTEGER_MARK } from './wire.ts';

/** Numbers become floats, as `encoding/json` makes them, unless `keepsIntegers`. */
function prepare(value: Json, keepsIntegers: boolean): Json {
  if (typeof value === 'string') return textToByteString(value);
  if (Array.isArray(value)) return value.map((item) => prepare(item, keepsIntegers));
  if (isJsonObject(value)) {
    return new Map([...value].map(([key, member]) => [textToByteString(key), prepare(member, keepsIntegers)]));
  }
  if (!(value instanceof JsonNumber)) return value;
  if (!Number.isFinite(value.value)) throw new InputError(`The number ${value.text} is too large for a Go float.`);
  return keepsIntegers && value.isInteger ? INTEGER_MARK + value.text : value;
}

export function encodeData(value: Json, keepsIntegers = false): string {
  return stringifyJson(prepare(value, keepsIntegers));
}

export function encodeListener({ constants, outputNames, outputForm }: ListenerVariables): string {
  const variables = [...constants].map(([name, value]): [string, Json] => [
    name,
    prepare(value, value instanceof JsonNumber),
  ]);
  return stringifyJson([new Map(variables), { outputNames, outputForm }]);
}

/** Throws an `InputError`. */
export function readBody(bytes: Uint8Array): Json {
  try {
    return parseJson(decodeText(bytes));
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    throw new InputError(`This listener's output is JSON, but the frame is not. ${error.message}`);
  }
}

const [BACKSLASH, BRACKET, BRACE, LOWER_U, LOWER_E, UPPER_E] = [...'\\[{ueE'].map((text) => text.charCodeAt(0));
const [ZERO, NINE, FIRST_NON_ASCII] = [0x30, 0x39, 0x80];
/** A number needs an exponent, or more digits than this, to overflow a float. */
const MOST_DIGITS = 300;

/**
 * Whether the guest may read these bytes with `JSON.parse` as they are: ASCII with no `\u`, too few
 * brackets to pass the depth limit, and no number that could overflow.
 */
export function isPlainJson(bytes: Uint8Array): boolean {
  let openers = 0;
  let digits = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte >= FIRST_NON_ASCII || (byte === BACKSLASH && bytes[at + 1] === LOWER_U)) return false;
    if ((byte === BRACKET || byte === BRACE) && ++openers > LIMITS.jsonDepth) return false;
    if (digits > MOST_DIGITS || (digits > 0 && (byte === LOWER_E || byte === UPPER_E))) return false;
    digits = byte >= ZERO && byte <= NINE ? digits + 1 : 0;
  }
  return true;
}
