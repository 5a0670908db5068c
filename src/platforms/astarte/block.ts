import type { Diagnostic } from '../../model/diagnostic.ts';
import { type Json, type JsonPath, valueAt } from '../../model/json.ts';
import { error, warning } from '../common/remarks.ts';
import type { DataEvent } from './event.ts';
import type { Drop } from './event-value.ts';
import { exchangePrefix, isDeviceId, isExchangeOf, isRealm } from './names.ts';
import { type PipelineBlock, Placeholder, type PropertyValue } from './pipeline-parser.ts';

export const BLOCK_NAME = 'astarte_devices_source';

/** The four properties of the source block. */
interface SourceBlock {
  realm: string;
  exchange: string;
  routingKey: string;
  targetDevices?: string[];
}

const REQUIRED = { realm: 'realm', exchange: 'amqp_exchange', routingKey: 'amqp_routing_key' } as const;
const REQUIRED_KEYS = Object.keys(REQUIRED) as (keyof typeof REQUIRED)[];
const TARGET_DEVICES = 'target_devices';

export function checkBlock({ realm, exchange, routingKey, targetDevices }: SourceBlock): Diagnostic[] {
  const problems: Diagnostic[] = [];
  if (!isRealm(realm)) {
    const rule = 'up to 48 lower-case letters and digits, starts with a letter, and is not "astarte" or "system"';
    problems.push(error('bad_realm', `"${realm}" cannot be a realm. A realm's name has ${rule}.`));
  } else if (!isExchangeOf(realm, exchange)) {
    const rule = `${exchangePrefix(realm)} followed by letters, digits, "_", "." or ":"`;
    problems.push(error('bad_exchange', `Flow refuses the exchange "${exchange}". Its name must be ${rule}.`));
  }
  if (/[^\0-\x7f]|"""|"$/.test(routingKey)) {
    const rule = 'must be ASCII, and can neither end with a quote nor hold three in a row';
    problems.push(error('bad_routing_key', `To be written in a pipeline, the routing key ${rule}.`));
  }
  if (targetDevices?.length === 0) {
    problems.push(warning('no_target_devices', 'target_devices is an empty list, so the block drops every event.'));
  }
  for (const id of targetDevices ?? []) {
    if (isDeviceId(id)) continue;
    const message = `"${id}" in target_devices is no device id (22 characters of Base64url), so it matches nothing.`;
    problems.push(/^[ !#-~]*$/.test(id) ? warning('bad_target_device', message) : error('bad_target_device', message));
  }
  return problems;
}

/** The block's first step. With no realm given, each event passes as one of its own realm. */
export function headerFilter(realm?: string, targetDevices?: string[]): (event: DataEvent) => Drop | undefined {
  const targets = targetDevices && new Set(targetDevices);
  return ({ headers, ...event }) => {
    const eventRealm = headers ? headers.x_astarte_realm : (event.realm ?? realm);
    const deviceId = headers ? headers.x_astarte_device_id : event.deviceId;
    if (realm !== undefined && eventRealm !== realm) {
      return {
        code: 'header_filter',
        cause: `the block reads realm "${realm}", and the event is from "${eventRealm ?? ''}"`,
      };
    }
    if (!targets || targets.has(deviceId ?? '')) return undefined;
    return { code: 'header_filter', cause: `device ${deviceId ?? 'without an id header'} is not in target_devices` };
  };
}

export function writeBlock(block: SourceBlock): string {
  const quote = (text: string): string => (text.includes('"') ? `"""${text}"""` : `"${text}"`);
  const lines = REQUIRED_KEYS.map((key) => `  .${REQUIRED[key]}(${quote(block[key])})`);
  if (block.targetDevices) lines.push(`  .${TARGET_DEVICES}([${block.targetDevices.map(quote).join(', ')}])`);
  return [BLOCK_NAME, ...lines].join('\n');
}

const PATH_STEP = /\.(\w+)|\[(\d+)\]|\[['"]([^'"]*)['"]\]/g;

/** Knows the JSONPaths that name one member, which is all that a placeholder may give. */
function resolve({ jsonPath }: Placeholder, config: Json | undefined): Json | undefined {
  if (config === undefined || jsonPath.replace(PATH_STEP, '').trim() !== '$') return undefined;
  const steps: JsonPath = [...jsonPath.matchAll(PATH_STEP)].map(([, name, index, key]) => name ?? key ?? Number(index));
  return valueAt(new Map([['config', config]]), steps);
}

interface ReadBlock {
  /** The properties that could be read. */
  properties: Partial<SourceBlock>;
  diagnostics: Diagnostic[];
}

export function readBlock(block: PipelineBlock, config: Json | undefined): ReadBlock {
  const read: ReadBlock = { properties: {}, diagnostics: [] };
  const warn = (code: string, message: string): void => void read.diagnostics.push(warning(code, message));
  const written = new Map(block.properties);
  const take = (name: string): PropertyValue | Json | undefined => {
    const value = written.get(name);
    written.delete(name);
    if (!(value instanceof Placeholder)) return value;
    const resolved = resolve(value, config);
    const remedy = 'Set it by hand, or import the pipeline as JSON with the flow\'s "config" beside its "source".';
    if (resolved === undefined) warn('unresolved', `${name} is \${${value.jsonPath}}, which has no value. ${remedy}`);
    return resolved;
  };

  for (const key of REQUIRED_KEYS) {
    const name = REQUIRED[key];
    if (!written.has(name))
      warn('missing', `The block has no ${name}, and Flow fails to start without it. The export adds one.`);
    const value = take(name);
    if (typeof value === 'string') read.properties[key] = value;
    else if (value !== undefined) warn('bad_property', `${name} must be a string, so it was not read.`);
  }
  const devices = take(TARGET_DEVICES);
  if (Array.isArray(devices)) {
    read.properties.targetDevices = devices.filter((id) => typeof id === 'string');
    if (read.properties.targetDevices.length < devices.length) {
      warn('bad_property', 'Only strings in target_devices match a device. Flow fills no placeholder inside a list.');
    }
  } else if (devices !== undefined) {
    warn('bad_property', 'target_devices must be a list, so it was not read.');
  }
  for (const name of written.keys()) warn('unknown_property', `The block has no property ${name}. Flow ignores it.`);
  return read;
}
