/** A number as it was written, so that 64-bit integers keep every digit and 20.0 stays apart from 20. */
export class JsonNumber {
  constructor(readonly text: string) {}

  get isInteger(): boolean {
    return !/[.eE]/.test(this.text);
  }

  get value(): number {
    return Number(this.text);
  }

  toString(): string {
    return this.text;
  }
}

/** A Map keeps the order of keys, and makes `__proto__` a key like any other. */
export type JsonObject = Map<string, Json>;
export type Json = null | boolean | string | JsonNumber | Json[] | JsonObject;

/** What can be written: exact JSON, mixed freely with plain values. Undefined members are left out. */
export type JsonWritable =
  | null
  | boolean
  | string
  | number
  | bigint
  | JsonNumber
  | readonly JsonWritable[]
  | ReadonlyMap<string, JsonWritable>
  | { readonly [key: string]: JsonWritable | undefined };

export type JsonPath = readonly (string | number)[];

export function isJsonObject(value: Json | undefined): value is JsonObject {
  return value instanceof Map;
}

export function stringMember(object: JsonObject, key: string): string | undefined {
  const value = object.get(key);
  return typeof value === 'string' ? value : undefined;
}

export function valueAt(root: Json | undefined, path: JsonPath): Json | undefined {
  let value = root;
  for (const step of path) {
    if (typeof step === 'number') value = Array.isArray(value) ? value[step] : undefined;
    else value = isJsonObject(value) ? value.get(step) : undefined;
  }
  return value;
}

/** `payload.rows[2]["PM2.5"]`. */
export function formatPath(path: JsonPath): string {
  const step = (key: string | number, index: number): string => {
    if (typeof key === 'number' || !/^[A-Za-z_]\w*$/.test(key)) return `[${JSON.stringify(key)}]`;
    return index === 0 ? key : `.${key}`;
  };
  return path.map(step).join('');
}

/** "a string", "an array", "null": for messages. */
export function describeJson(value: Json | undefined): string {
  if (value === undefined) return 'missing';
  if (value === null) return 'null';
  if (value instanceof JsonNumber) return 'a number';
  if (Array.isArray(value)) return 'an array';
  return isJsonObject(value) ? 'an object' : `a ${typeof value}`;
}

export function stringifyJson(value: JsonWritable, indent = 0): string {
  return write(value, ' '.repeat(indent), indent > 0 ? '\n' : '');
}

function write(value: JsonWritable, indent: string, lineStart: string): string {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError(`JSON cannot hold ${value}.`);
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  if (value instanceof JsonNumber) return value.text;

  const inner = lineStart + indent;
  let body = '';
  if (Array.isArray(value)) {
    for (const item of value) body += `${body && ','}${inner}${write(item, indent, inner)}`;
    return `[${body}${body && lineStart}]`;
  }
  const colon = indent ? ': ' : ':';
  for (const [key, member] of value instanceof Map ? value : Object.entries(value)) {
    if (member === undefined) continue;
    body += `${body && ','}${inner}${JSON.stringify(key)}${colon}${write(member, indent, inner)}`;
  }
  return `{${body}${body && lineStart}}`;
}
