import { Binary, type Document, Double, deserialize, Int32, Long } from 'bson';
import { InputError, messageOf } from '../../model/diagnostic.ts';
import { isJsonObject, type Json, JsonNumber } from '../../model/json.ts';
import { LIMIT_MESSAGES, LIMITS } from '../../model/limits.ts';
import { type FlowType, toReal } from './message.ts';
import { toBase64 } from './names.ts';

/** Why an event gives no message. Where Flow has a name for the reason, that is the code. */
export interface Drop {
  code: string;
  cause: string;
  /** Flow does not just drop the event, but raises an exception. */
  raises?: boolean;
}

/** A value as Astarte writes it in JSON, and the type that Flow's heuristic gives it. */
export type EventValue = { json: Json; type: FlowType } | { json: Json; drop: Drop };

const FIRST_USER_SUBTYPE = 0x80;

export function unsupported(json: Json, what: string): EventValue {
  return { json, drop: { code: 'unsupported_type', cause: `Flow's source block drops ${what}` } };
}

function withoutValue(json: Json, what: string): EventValue {
  return { json, drop: { code: 'invalid_bson_value', cause: `Flow's source block drops ${what}` } };
}

function raising(json: Json, cause: string): EventValue {
  return { json, drop: { code: 'flow_raises', cause, raises: true } };
}

/** One member that Flow cannot take costs the whole event. Members come out sorted, as from an Elixir map. */
function aggregate(members: [string, EventValue][]): EventValue {
  members.sort(([a], [b]) => (a < b ? -1 : 1));
  const json = new Map(members.map(([name, member]) => [name, member.json]));
  const type = new Map<string, FlowType>();
  for (const [name, member] of members) {
    if ('type' in member) type.set(name, member.type);
    else return { json, drop: { ...member.drop, cause: `${member.drop.cause}, and member "${name}" is one` } };
  }
  const [binary] = [...type].find(([, memberType]) => memberType === 'binary') ?? [];
  if (binary === undefined) return { json, type };
  return raising(json, `Flow emits an object with the binary member "${binary}", but raises when it writes it as JSON`);
}

function fromDouble(value: number): EventValue {
  if (Number.isFinite(value)) return { json: toReal(value), type: 'real' };
  return unsupported(String(value), 'a NaN or an infinity');
}

function fromBinary(binary: Binary): EventValue {
  const json = toBase64(binary.value());
  if (binary.sub_type < FIRST_USER_SUBTYPE) return { json, type: 'binary' };
  return raising(json, "Flow's source block crashes on a binary with a user-defined BSON subtype");
}

function fromBson(value: unknown, depth: number): EventValue {
  if (depth > LIMITS.jsonDepth) throw new InputError(LIMIT_MESSAGES.depth);
  if (typeof value === 'string') return { json: value, type: 'string' };
  if (typeof value === 'boolean') return { json: value, type: 'boolean' };
  if (value === null || value === undefined) return unsupported(null, 'a null');
  if (value instanceof Double) return fromDouble(value.value);
  if (value instanceof Int32 || value instanceof Long) return { json: new JsonNumber(String(value)), type: 'integer' };
  if (value instanceof Binary) return fromBinary(value);
  if (value instanceof Date) return { json: isoTime(value.getTime()), type: 'datetime' };
  if (Array.isArray(value)) {
    const items = value.map((item) => fromBson(item, depth + 1).json);
    return unsupported(items, 'an array');
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) {
    return unsupported(String(value), 'a BSON type that Astarte does not use');
  }
  return aggregate(Object.entries(value).map(([name, member]) => [name, fromBson(member, depth + 1)]));
}

export function isoTime(milliseconds: number): string {
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime())) throw new InputError('The event holds a time that is out of range.');
  return date.toISOString();
}

/** Reads a device's own payload, which holds the value as member `v`. */
export function valueFromBson(bytes: Uint8Array): EventValue {
  if (bytes.length === 0) return withoutValue(null, 'the empty payload that unsets a property');
  let document: Document;
  try {
    document = deserialize(bytes, { promoteValues: false, bsonRegExp: true });
  } catch (error) {
    throw new InputError(`The event's value is not BSON (${messageOf(error)}), so Flow drops it (invalid_bson_value).`);
  }
  if (Object.hasOwn(document, 'v')) return fromBson(document.v, 0);
  return withoutValue(fromBson(document, 0).json, 'a payload with no member "v"');
}

function fromJson(json: Json): EventValue {
  if (json === null) return unsupported(json, 'a null');
  if (json instanceof JsonNumber) return json.isInteger ? { json, type: 'integer' } : fromDouble(json.value);
  if (Array.isArray(json)) return unsupported(json, 'an array');
  if (isJsonObject(json)) return aggregate([...json].map(([name, member]) => [name, fromJson(member)]));
  return { json, type: typeof json };
}

/** The JSON form writes binaries and datetimes as strings, so here they cannot be told from one. */
export function valueFromJson(json: Json): EventValue {
  return json === null ? valueFromBson(new Uint8Array()) : fromJson(json);
}
