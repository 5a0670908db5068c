import protobuf from 'protobufjs/minimal.js';
import { InputError, messageOf } from '../../model/diagnostic.ts';
import type { Frame } from '../../model/frame.ts';
import {
  describeJson,
  isJsonObject,
  type Json,
  type JsonObject,
  stringifyJson,
  stringMember,
} from '../../model/json.ts';
import { decodeText } from '../../model/text.ts';
import { parseTimestamp } from '../../model/time.ts';
import { parseFrameJson } from '../common/frame-reader.ts';
import { type EventValue, isoTime, valueFromBson, valueFromJson } from './event-value.ts';
import { type FlowMessage, readMessage } from './message.ts';

/** Astarte's incoming-data event. */
export interface DataEvent {
  /** The JSON form does not always name it. */
  realm?: string;
  deviceId: string;
  interfaceName: string;
  path: string;
  /** Unix milliseconds. */
  time: number;
  value: EventValue;
  /** The AMQP headers, on which the block filters. An event that came without them is taken at its word. */
  headers?: Record<string, string>;
}

/** What a frame can hold: an event, a message that Flow has already made, or an event of another kind. */
type Incoming = { event: DataEvent; isJson: boolean } | { message: FlowMessage } | { otherKind: string };

/** Field numbers of the protobuf messages SimpleEvent and IncomingDataEvent. */
const SIMPLE_EVENT = { realm: 4, deviceId: 5, incomingData: 8, timestamp: 18 };
const INCOMING_DATA = { interfaceName: 1, path: 2, bsonValue: 3 };
const OTHER_KINDS = new Map([
  [6, 'device_connected'],
  [7, 'device_disconnected'],
  [9, 'value_change'],
  [10, 'value_change_applied'],
  [11, 'path_created'],
  [12, 'path_removed'],
  [13, 'value_stored'],
  [14, 'incoming_introspection'],
  [15, 'interface_added'],
  [16, 'interface_removed'],
  [17, 'interface_minor_updated'],
  [19, 'device_error'],
  [20, 'device_registered'],
  [21, 'device_deletion_started'],
  [22, 'device_deletion_finished'],
]);
const WIRE_TYPES = { varint: 0, bytes: 2 };

interface ProtobufFields {
  bytes: Map<number, Uint8Array>;
  integers: Map<number, number>;
}

/** By hand, since protobufjs decodes from a schema only by generating code, which the app's CSP forbids. */
function readFields(message: Uint8Array): ProtobufFields {
  const fields: ProtobufFields = { bytes: new Map(), integers: new Map() };
  const reader = new protobuf.Reader(message);
  try {
    while (reader.pos < reader.len) {
      const tag = reader.uint32();
      const wireType = tag & 7;
      if (wireType === WIRE_TYPES.bytes) fields.bytes.set(tag >>> 3, reader.bytes());
      else if (wireType === WIRE_TYPES.varint) fields.integers.set(tag >>> 3, Number(String(reader.int64())));
      else reader.skipType(wireType);
    }
  } catch (error) {
    const cause = `The frame is neither a JSON object nor protobuf (${messageOf(error)})`;
    throw new InputError(`${cause}, so Flow drops it (decode_failed).`);
  }
  return fields;
}

function fromProtobuf(frame: Frame): Incoming {
  const { bytes, integers } = readFields(frame.bytes);
  const data = bytes.get(SIMPLE_EVENT.incomingData);
  if (!data) {
    for (const [number, otherKind] of OTHER_KINDS) if (bytes.has(number)) return { otherKind };
    throw new InputError("The frame reads as protobuf but holds no event. Flow's source block crashes on it.");
  }
  const inner = readFields(data).bytes;
  const text = (field: Uint8Array | undefined): string => (field ? decodeText(field) : '');
  const event: DataEvent = {
    realm: text(bytes.get(SIMPLE_EVENT.realm)),
    deviceId: text(bytes.get(SIMPLE_EVENT.deviceId)),
    interfaceName: text(inner.get(INCOMING_DATA.interfaceName)),
    path: text(inner.get(INCOMING_DATA.path)),
    time: integers.get(SIMPLE_EVENT.timestamp) ?? frame.time,
    value: valueFromBson(inner.get(INCOMING_DATA.bsonValue) ?? new Uint8Array()),
    headers: frame.origin?.headers,
  };
  return { event, isJson: false };
}

function requiredText(object: JsonObject, name: string): string {
  const value = object.get(name);
  if (typeof value === 'string') return value;
  throw new InputError(`The event's "${name}" must be a string, but is ${describeJson(value)}.`);
}

function eventTime(envelope: JsonObject, frame: Frame): number {
  if (!envelope.has('timestamp')) return frame.time;
  const text = requiredText(envelope, 'timestamp');
  // Logs and databases write the same moment with a space, or with no colon in the offset.
  const time = parseTimestamp(text.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2'));
  if (time !== undefined) return time;
  throw new InputError(`The event's "timestamp" must be written like 2024-03-01T09:30:00.000Z, but is "${text}".`);
}

function fromDocument(document: Json | undefined, frame: Frame, realm?: string): Incoming {
  if (!isJsonObject(document)) throw new InputError(`An event must be an object, but is ${describeJson(document)}.`);
  if (document.has('schema')) return { message: readMessage(document) };
  const body = document.get('event');
  if (typeof body === 'string')
    return fromChannel(stringMember(document, 'topic'), body, document.get('payload'), frame);
  if (!isJsonObject(body)) {
    throw new InputError(`This is no Astarte event: "event" must be an object, but is ${describeJson(body)}.`);
  }
  const kind = requiredText(body, 'type');
  if (kind !== 'incoming_data') return { otherKind: kind };
  const event: DataEvent = {
    realm: realm ?? stringMember(document, 'realm') ?? frame.origin?.headers?.['Astarte-Realm'],
    deviceId: requiredText(document, 'device_id'),
    interfaceName: requiredText(body, 'interface'),
    path: requiredText(body, 'path'),
    time: eventTime(document, frame),
    value: valueFromJson(body.get('value') ?? null),
  };
  return { event, isJson: true };
}

function fromChannel(topic: string | undefined, kind: string, payload: Json | undefined, frame: Frame): Incoming {
  if (kind !== 'new_event') return { otherKind: kind };
  return fromDocument(payload, frame, /^rooms:([^:]+):/.exec(topic ?? '')?.[1]);
}

/** Reads an AMQP trigger's protobuf, an HTTP trigger's body, a Channels push, a Flow message, or a JSON list. */
export function readFrame(frame: Frame): Incoming[] {
  const text = decodeText(frame.bytes);
  if (text.trim() === '') return [];
  if (!/^\s*[{[]/.test(text)) return [fromProtobuf(frame)];
  const json = parseFrameJson(text);
  if (!Array.isArray(json)) return [fromDocument(json, frame)];
  const [, , topic, kind, payload] = json;
  if (typeof topic === 'string' && typeof kind === 'string') return [fromChannel(topic, kind, payload, frame)];
  return json.map((document) => fromDocument(document, frame));
}

/** The body that an HTTP trigger posts. Channels push the same without a trigger's name. */
export function writeEvent({ time, deviceId, interfaceName, path, value }: DataEvent, triggerName?: string): string {
  const event = { type: 'incoming_data', interface: interfaceName, path, value: value.json };
  return stringifyJson({ timestamp: isoTime(time), device_id: deviceId, event, trigger_name: triggerName });
}
