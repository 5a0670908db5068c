import type { Diagnostic } from '../../model/diagnostic.ts';
import {
  formatPath,
  isJsonObject,
  type Json,
  JsonNumber,
  type JsonObject,
  stringifyJson,
  stringMember,
} from '../../model/json.ts';
import { parseJson } from '../../model/json-parser.ts';
import { error, info, warning } from '../common/remarks.ts';
import type { DataEvent } from './event.ts';
import type { Drop } from './event-value.ts';
import { ANY, ANY_PATH, actionMember, findTriggerFaults, integerOf, type TriggerFault } from './trigger-rules.ts';
import type { AstarteNames } from './types.ts';

/** How long an event waits in the queue for a busy flow. */
const EXPIRATION_MS = 60_000;

export function generateTrigger(names: AstarteNames, anyInterface: boolean): JsonObject {
  const simple = {
    type: 'data_trigger',
    on: 'incoming_data',
    interface_name: anyInterface ? ANY : names.interfaceName,
    interface_major: anyInterface ? undefined : names.interfaceMajor,
    match_path: ANY_PATH,
    value_match_operator: ANY,
  };
  const action = {
    amqp_exchange: names.exchange,
    amqp_routing_key: names.routingKey,
    amqp_message_expiration_ms: EXPIRATION_MS,
    amqp_message_persistent: false,
  };
  return parseJson(
    stringifyJson({ name: `${names.pipelineName}-data`, action, simple_triggers: [simple] }),
  ) as JsonObject;
}

function dataTriggers(trigger: JsonObject | undefined): JsonObject[] {
  const simples = trigger?.get('simple_triggers');
  const objects = Array.isArray(simples) ? simples.filter(isJsonObject) : [];
  return objects.filter((simple) => simple.get('type') === 'data_trigger');
}

function incomingDataTriggers(trigger: JsonObject | undefined): JsonObject[] {
  return dataTriggers(trigger).filter((simple) => simple.get('on') === 'incoming_data');
}

/** The first interface that the trigger watches by name. */
export function watchedInterface(trigger: JsonObject | undefined): { name?: string; major?: number } {
  const simple = incomingDataTriggers(trigger).find((each) => each.get('interface_name') !== ANY);
  return simple
    ? { name: stringMember(simple, 'interface_name'), major: integerOf(simple.get('interface_major')) }
    : {};
}

/** Adds the two required members that Flow's own guide leaves out, and says what it added. */
export function completeTrigger(trigger: JsonObject, routingKey: string): Diagnostic[] {
  const added: Diagnostic[] = [];
  const add = (object: JsonObject, name: string, value: string): void => {
    object.set(name, value);
    added.push(
      warning('missing', `The trigger has no ${name}, and Astarte refuses it without one. The export adds "${value}".`),
    );
  };
  const action = trigger.get('action');
  if (isJsonObject(action) && !actionMember(trigger, 'amqp_routing_key')) add(action, 'amqp_routing_key', routingKey);
  for (const simple of dataTriggers(trigger)) {
    if (!simple.has('value_match_operator') && !simple.has('known_value')) add(simple, 'value_match_operator', ANY);
  }
  return added;
}

function describeFault({ path, message }: TriggerFault): Diagnostic {
  return error('bad_trigger', `Astarte refuses the trigger: ${formatPath(path)} ${message}.`);
}

/** Whether Astarte would install the trigger, and whether its events would reach the block. */
export function checkTrigger(trigger: JsonObject, { realm, exchange, routingKey }: AstarteNames): Diagnostic[] {
  const problems = findTriggerFaults(trigger, realm).map(describeFault);
  for (const [name, expected] of Object.entries({ amqp_exchange: exchange, amqp_routing_key: routingKey })) {
    const actual = actionMember(trigger, name);
    if (actual === undefined || actual === expected) continue;
    const values = `${name} is "${actual}" in the trigger and "${expected}" in the block`;
    problems.push(error('trigger_mismatch', `No event would reach the block: ${values}.`));
  }
  const simples = incomingDataTriggers(trigger);
  if (simples.length === 0) {
    problems.push(
      error('trigger_mismatch', 'The trigger never fires on incoming_data, the only event that the block reads.'),
    );
  }
  if (simples.some((simple) => stringMember(simple, 'group_name'))) {
    problems.push(info('trigger_group', 'The trigger watches a group. The preview takes every device to be in it.'));
  }
  return problems;
}

/** Negative, zero or positive. NaN for values that have no order, which makes all but `!=` false. */
function compare(value: Json, known: Json): number {
  if (value instanceof JsonNumber && known instanceof JsonNumber) {
    return value.isInteger && known.isInteger
      ? Number(BigInt(value.text) - BigInt(known.text))
      : value.value - known.value;
  }
  if (value === known) return 0;
  if (typeof value !== 'string' || typeof known !== 'string') return Number.NaN;
  return value < known ? -1 : 1;
}

function contains(value: Json, known: Json): boolean {
  if (Array.isArray(value)) return value.some((item) => compare(item, known) === 0);
  return typeof value === 'string' && typeof known === 'string' && value.includes(known);
}

const VALUE_TESTS = new Map<Json | undefined, (value: Json, known: Json) => boolean>([
  [ANY, () => true],
  ['==', (value, known) => compare(value, known) === 0],
  ['!=', (value, known) => compare(value, known) !== 0],
  ['>', (value, known) => compare(value, known) > 0],
  ['>=', (value, known) => compare(value, known) >= 0],
  ['<', (value, known) => compare(value, known) < 0],
  ['<=', (value, known) => compare(value, known) <= 0],
  ['contains', contains],
  ['not_contains', (value, known) => !contains(value, known)],
]);

function matchesPath(pattern: string, path: string): boolean {
  if (pattern === ANY_PATH) return true;
  const wanted = pattern.split('/');
  const segments = path.split('/');
  return (
    wanted.length === segments.length && wanted.every((part, at) => part.startsWith('%{') || part === segments[at])
  );
}

function fires(simple: JsonObject, event: DataEvent, major: number): boolean {
  const name = simple.get('interface_name');
  const deviceId = stringMember(simple, 'device_id') || ANY;
  return (
    (name === ANY || (name === event.interfaceName && integerOf(simple.get('interface_major')) === major)) &&
    (deviceId === ANY || deviceId === event.deviceId) &&
    matchesPath(stringMember(simple, 'match_path') ?? '', event.path) &&
    (VALUE_TESTS.get(simple.get('value_match_operator'))?.(event.value.json, simple.get('known_value') ?? null) ??
      false)
  );
}

const NOT_FIRED: Drop = {
  code: 'trigger_not_fired',
  cause: "it does not match the trigger's interface, version, device, path or value",
};

export function triggerFilter(trigger: JsonObject, major: number): (event: DataEvent) => Drop | undefined {
  const simples = incomingDataTriggers(trigger);
  return (event) => (simples.some((simple) => fires(simple, event, major)) ? undefined : NOT_FIRED);
}
