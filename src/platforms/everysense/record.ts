import { InputError } from '../../model/diagnostic.ts';
import type { Frame } from '../../model/frame.ts';
import {
  describeJson,
  formatPath,
  isJsonObject,
  type Json,
  type JsonObject,
  type JsonPath,
  stringifyJson,
} from '../../model/json.ts';
import { decodeText } from '../../model/text.ts';
import { parseFrameJson } from '../common/frame-reader.ts';
import { excerpt } from '../common/remarks.ts';
import { type HostZone, parseRubyTime, type RubyTime } from './ruby-time.ts';

export interface Sensor {
  name: string | null;
  /** `at`, `unit`, `value` and whatever else the sensor reports. */
  data: JsonObject;
  /** JSON text of the whole sensor, which is also the event that the filter makes of it. */
  text: string;
}

/** One device's sensors, as the input plugin emits them and the output plugin takes them. */
export interface DeviceRecord {
  farmUuid: Json;
  sensors: Sensor[];
}

export function writeRecord({ farmUuid, sensors }: DeviceRecord): string {
  return `{"farm_uuid":${stringifyJson(farmUuid)},"device":[${sensors.map(({ text }) => text).join(',')}]}`;
}

export function sensorLabel({ name }: Sensor, index: number): string {
  return name ?? `sensor_${index + 1}`;
}

export function timeOf({ data }: Sensor, host: HostZone): RubyTime | undefined {
  const at = data.get('at');
  return typeof at === 'string' ? parseRubyTime(at, host) : undefined;
}

export function describeBadTime(sensor: Sensor, index: number): string {
  const at = sensor.data.get('at');
  const written = at === undefined ? 'missing' : excerpt(at);
  return `"at" of ${sensorLabel(sensor, index)} is ${written}, not a time such as "2024-03-01 09:30:00 +0900"`;
}

/** The filter: each sensor becomes an event of its own time. One bad time fails them all. */
export function splitRecord(
  { sensors }: DeviceRecord,
  host: HostZone,
): { time: number; text: string }[] | { failure: string } {
  const events = [];
  for (const [index, sensor] of sensors.entries()) {
    const at = timeOf(sensor, host);
    if (!at) return { failure: `The filter loses the whole record: ${describeBadTime(sensor, index)}.` };
    events.push({ time: at.time, text: sensor.text });
  }
  return events;
}

function expected(path: JsonPath, what: string, found: Json | undefined): never {
  throw new InputError(`${formatPath(path) || 'The text'} must be ${what}, but is ${describeJson(found)}.`);
}

function readSensor(sensor: Json, path: JsonPath): Sensor {
  if (!isJsonObject(sensor)) return expected(path, "a sensor's object", sensor);
  const data = sensor.get('data');
  const name = sensor.get('sensor_name') ?? null;
  if (!isJsonObject(data)) return expected([...path, 'data'], 'an object', data);
  if (name !== null && typeof name !== 'string') return expected([...path, 'sensor_name'], 'a string or null', name);
  return { name, data, text: stringifyJson(sensor) };
}

function readSensors(list: Json | undefined, path: JsonPath, farmUuid?: Json): DeviceRecord {
  if (!Array.isArray(list)) return expected(path, 'an array of sensors', list);
  const sensors = list.map((sensor, at) => readSensor(sensor, [...path, at]));
  const [first] = list;
  return { farmUuid: farmUuid ?? (isJsonObject(first) ? first.get('farm_uuid') : null) ?? null, sensors };
}

function readObject(object: JsonObject, path: JsonPath): DeviceRecord {
  // Before version 0.1.0 the plugin kept the sensors under "json".
  const key = ['device', 'json'].find((name) => object.has(name));
  if (key) return readSensors(object.get(key), [...path, key], object.get('farm_uuid'));
  if (object.has('data')) return { farmUuid: object.get('farm_uuid') ?? null, sensors: [readSensor(object, path)] };
  const what = object.has('code')
    ? `The server replied ${stringifyJson(object).slice(0, 200)}`
    : 'This object has no "device" or "data"';
  throw new InputError(`${what}, so it holds no sensors. The input plugin logs "Unexpected input format."`);
}

/** The plugin's manual writes comment lines into its records. */
const COMMENT_LINE = /(?<=^|\n)[ \t]*#[^\n]*/g;

/** Reads a server's reply as the input plugin does, or else a record, a list of records or one sensor. */
export function readRecords(frame: Frame): DeviceRecord[] {
  const text = decodeText(frame.bytes).replace(COMMENT_LINE, '');
  if (text.trim() === '') return [];
  const json = parseFrameJson(text);
  if (isJsonObject(json)) return [readObject(json, [])];
  if (!Array.isArray(json)) return expected([], "a server's reply or a record", json);
  const [first] = json;
  if (isJsonObject(first) && !first.has('device')) return [readSensors(json, [])];
  return json.map((item, at) => (isJsonObject(item) ? readObject(item, [at]) : readSensors(item, [at])));
}
