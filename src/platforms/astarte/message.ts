import { InputError } from '../../model/diagnostic.ts';
import { isJsonObject, type Json, JsonNumber, type JsonObject, stringifyJson, stringMember } from '../../model/json.ts';
import { parseTimestamp } from '../../model/time.ts';
import { plainFloat, scientificFloat } from '../common/numbers.ts';
import { excerpt } from '../common/remarks.ts';
import { fromBase64 } from './names.ts';

const MESSAGE_SCHEMA = 'astarte_flow/message/v0.1';

/** A type's name or, for a map, the type of each member. */
export type FlowType = string | Map<string, FlowType>;

export interface FlowMessage {
  key: string;
  type: FlowType;
  data: Json;
  /** Unix milliseconds. Flow counts microseconds, and its JSON form has the rest in `timestamp_us`. */
  time: number;
  microseconds?: number;
  metadata?: JsonObject;
  subtype?: string;
}

/** A float as Erlang prints it: the shorter of the plain and the scientific form, so 1000.0 is 1.0e3. */
export function toReal(value: number): JsonNumber {
  const size = Math.abs(value);
  const plain = plainFloat(value);
  if (size === 0 || (size >= 0.001 && !Number.isInteger(value))) return new JsonNumber(plain);
  const { mantissa, exponent } = scientificFloat(value);
  const scientific = `${mantissa}e${exponent}`;
  return new JsonNumber(size >= 1e-6 && size < 2 ** 53 && plain.length <= scientific.length ? plain : scientific);
}

/** With the members in Flow's own order. */
export function writeMessage({ key, type, data, time, microseconds = 0, metadata, subtype }: FlowMessage): string {
  const head = `{"data":${stringifyJson(data)},"key":${JSON.stringify(key)}`;
  const metadataText = metadata ? stringifyJson(metadata) : '{}';
  const subtypeText = subtype === undefined ? '' : `,"subtype":${JSON.stringify(subtype)}`;
  const tail = `"timestamp":${time},"timestamp_us":${microseconds},"type":${stringifyJson(type)}}`;
  return `${head},"metadata":${metadataText},"schema":"${MESSAGE_SCHEMA}"${subtypeText},${tail}`;
}

function refuse(cause: string): never {
  throw new InputError(`Flow refuses this message (invalid_message): ${cause}.`);
}

function readDatetime(text: string): string | undefined {
  const time = parseTimestamp(text);
  if (time === undefined) return undefined;
  const fraction = /\.\d{1,6}/.exec(text)?.[0] ?? '';
  return new Date(time).toISOString().replace(/\.\d+/, fraction);
}

function readScalar(data: Json, type: string): Json | undefined {
  if (data instanceof JsonNumber) {
    if (data.isInteger) return type === 'integer' || type === 'real' ? data : undefined;
    return type === 'real' && Number.isFinite(data.value) ? toReal(data.value) : undefined;
  }
  if (typeof data !== 'string') return typeof data === 'boolean' && type === 'boolean' ? data : undefined;
  if (type === 'datetime') return readDatetime(data);
  return type === 'string' || (type === 'binary' && fromBase64(data)) ? data : undefined;
}

function readValue(data: Json | undefined, type: Json | undefined, place: string): Json {
  if (data === undefined) return refuse(`${place} is missing`);
  if (typeof type !== 'string') return refuse(`${place} has no type name`);
  const itemType = /^(.+)_array$/.exec(type)?.[1];
  if (itemType && Array.isArray(data)) return data.map((item, at) => readValue(item, itemType, `${place}[${at}]`));
  return readScalar(data, type) ?? refuse(`${place} is ${excerpt(data)}, which is not of type ${excerpt(type)}`);
}

function readData(data: Json | undefined, type: Json | undefined): Json {
  if (!isJsonObject(type)) return readValue(data, type, 'data');
  if (!isJsonObject(data) || data.size !== type.size) return refuse('data does not have the members that type names');
  return new Map([...data].map(([name, member]) => [name, readValue(member, type.get(name), `data.${name}`)]));
}

function wholeMember(document: JsonObject, name: string): number {
  const member = document.get(name);
  return member instanceof JsonNumber && member.isInteger ? member.value : refuse(`${name} must be an integer`);
}

/** Reads Flow's JSON form under Flow's own rules. */
export function readMessage(document: JsonObject): FlowMessage {
  if (document.get('schema') !== MESSAGE_SCHEMA) refuse(`schema must be "${MESSAGE_SCHEMA}"`);
  const key = stringMember(document, 'key') ?? refuse('key must be a string');
  const metadata = document.get('metadata');
  if (!isJsonObject(metadata)) return refuse('metadata must be an object');
  const subtype = document.get('subtype') ?? undefined;
  if (subtype !== undefined && typeof subtype !== 'string') return refuse('subtype must be a string');
  const microseconds = wholeMember(document, 'timestamp_us');
  if (microseconds < 0 || microseconds > 999) refuse('timestamp_us must be from 0 to 999');

  const type = document.get('type');
  const data = readData(document.get('data'), type);
  return {
    key,
    type: type as FlowType,
    data,
    time: wholeMember(document, 'timestamp'),
    microseconds,
    metadata,
    subtype,
  };
}
