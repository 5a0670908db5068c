import { toBase64 } from './json-base64.ts';
import { shortestFloat32 } from './strconv-float.ts';
import { widthAt } from './utf8.ts';
import { Boxed, GoPanic, GoPointer, GoStruct, type GoValue, unbox } from './value.ts';
import { GoMap, newMap } from './value-map.ts';
import { bytesToString, type GoSlice } from './value-slice.ts';
import { ANY, FLOAT32, FLOAT64, type GoType, STRING, STRING_MAP, UINT8 } from './value-types.ts';

const NEEDS_ESCAPE = /[^ !#-%'-;=?-[\]-\x7f]/;
const MOST_KEPT_NAMES = 1000;
const LONGEST_KEPT_NAME = 100;
/** Reports repeat their keys, so each is quoted once, with its comma and colon. */
const quotedNames = new Map<GoValue, string>();
const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  '"': '\\"',
  '\\': '\\\\',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\xe2\x80\xa8': '\\u2028',
  '\xe2\x80\xa9': '\\u2029',
};

/** Why `json.Marshal` gives an error. `typeName` is that of Go's error. */
export class MarshalError extends GoPanic {
  constructor(
    message: string,
    readonly typeName: string,
  ) {
    super(`json: ${message}`);
  }
}

/** How the keys of a `map[interface{}]…` are written. Without one such a map is an error, as in Go. */
type KeyWriter = (key: GoValue) => string;

/** `json.Marshal`, as a byte string. Throws a `GoPanic`. */
export function marshal(value: GoValue, keyText?: KeyWriter): string {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? quoteJson(value) : `${value}`;
  const { type } = value;
  if (type === FLOAT64) return float64Json((value as Boxed<number>).value);
  if (type.json) return type.json(unbox(value));
  if (value instanceof GoMap) return mapJson(value, keyText);
  if (value instanceof Boxed) return boxedJson(value);
  if (value instanceof GoPointer) return marshal(value.load(), keyText);
  if (!(value instanceof GoStruct)) return sliceJson(value, keyText);
  const members = type.fields?.map(({ name }, at) => `"${name}":${marshal(value.values[at] as GoValue, keyText)}`);
  return `{${members?.join()}}`;
}

/** Go escapes what is unsafe in HTML, and replaces each byte that is not UTF-8. */
export function quoteJson(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return `"${text}"`;
  let quoted = '"';
  for (let at = 0; at < text.length; ) {
    const piece = text.slice(at, at + widthAt(text, at));
    const code = piece.charCodeAt(0);
    at += piece.length;
    if (SHORT_ESCAPES[piece]) quoted += SHORT_ESCAPES[piece];
    else if (piece.length > 1 || !NEEDS_ESCAPE.test(piece)) quoted += piece;
    else quoted += code < 0x80 ? `\\u${code.toString(16).padStart(4, '0')}` : '\\ufffd';
  }
  return `${quoted}"`;
}

/** Go's rule for floats is JavaScript's, but for the sign of zero. */
export function float64Json(value: number): string {
  if (value === 0) return 1 / value < 0 ? '-0' : '0';
  if (value - value === 0) return `${value}`;
  const shown = Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf';
  throw new MarshalError(`unsupported value: ${shown}`, '*json.UnsupportedValueError');
}

function unsupported(type: GoType): never {
  throw new MarshalError(`unsupported type: ${type.name}`, '*json.UnsupportedTypeError');
}

function boxedJson({ type, value }: Boxed): string {
  if (type === FLOAT32) return float64Json(shortestFloat32(value as number));
  if (type.kind === 'func') return unsupported(type);
  // An error or another opaque struct has no exported fields.
  return type.numeric || value === null ? `${value}` : '{}';
}

function sliceJson(slice: GoSlice, keyText?: KeyWriter): string {
  const { length, offset } = slice;
  if (length === 0 && slice.isNil) return 'null';
  if (slice.type.elem === UINT8) return `"${toBase64(bytesToString(slice))}"`;
  const items = slice.items as GoValue[];
  let json = '[';
  for (let at = 0; at < length; at++) {
    const item = items[offset + at] as GoValue;
    json += (at > 0 ? ',' : '') + (typeof item === 'number' ? item : marshal(item, keyText));
  }
  return `${json}]`;
}

function mapJson(map: GoMap, keyText?: KeyWriter): string {
  const { entries, type } = map;
  const { key } = type;
  const isInteger = key?.numeric && key.numeric !== 'float';
  if (!((key === ANY && keyText) || key === STRING || isInteger)) return unsupported(type);
  if (!entries) return 'null';
  const names = [...entries.keys()].sort();
  let json = '';
  for (let at = 0, count = names.length; at < count; at++) {
    const name = names[at] as GoValue;
    if (typeof name !== 'string') return mapJson(withTextKeys(map, isInteger ? undefined : keyText), keyText);
    const member = entries.get(name) as GoValue;
    // Most members are numbers, which the concatenation writes without a call.
    const float = (member as Boxed)?.type === FLOAT64 && (member as Boxed<number>).value;
    const value = float && float - float === 0 ? float : typeof member === 'number' ? member : marshal(member, keyText);
    json += (quotedNames.get(name) ?? quoteName(name)) + value;
  }
  return `{${json.slice(1)}}`;
}

function withTextKeys(map: GoMap, keyText: KeyWriter = (key) => `${unbox(key)}`): GoMap {
  return newMap(
    STRING_MAP,
    map.keys().map((key) => [keyText(key), map.get(key) as GoValue]),
  );
}

function quoteName(name: string): string {
  const quoted = `,${quoteJson(name)}:`;
  if (quotedNames.size >= MOST_KEPT_NAMES) quotedNames.clear();
  if (name.length <= LONGEST_KEPT_NAME) quotedNames.set(name, quoted);
  return quoted;
}
