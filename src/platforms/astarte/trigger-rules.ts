import { isJsonObject, type Json, JsonNumber, type JsonObject, type JsonPath, stringMember } from '../../model/json.ts';
import { encodeText } from '../../model/text.ts';
import { decodeDeviceId, isExchangeOf, isInterfaceName } from './names.ts';

/** A field that Realm Management refuses, in its own words. */
export interface TriggerFault {
  path: JsonPath;
  message: string;
}

export const ANY = '*';
export const ANY_PATH = '/*';

const MATCH_PATH = /^(?:\/(?:[a-z_]\w*|%\{[a-z_]\w*\})){1,64}$/i;
const OPERATORS = [ANY, '==', '!=', '>', '>=', '<', '<=', 'contains', 'not_contains'];
const CONDITIONS = [
  'incoming_data',
  'value_change',
  'value_change_applied',
  'path_created',
  'path_removed',
  'value_stored',
];
const LONGEST_AMQP_NAME = 255;
const HEADER_BYTES = 65_536;
const BLANK = "can't be blank";
const INVALID = 'is invalid';
const BAD_FORMAT = 'has invalid format';

/** Like Ecto, takes a string of digits for an integer. */
export function integerOf(value: Json | undefined): number | undefined {
  const text = value instanceof JsonNumber ? value.text : value;
  return typeof text === 'string' && /^[+-]?\d+$/.test(text) ? Number(text) : undefined;
}

/** Checks the members of one object. */
class Members {
  constructor(
    private readonly object: JsonObject,
    private readonly path: JsonPath,
    private readonly faults: TriggerFault[],
  ) {}

  fault(name: string, message: string): void {
    this.faults.push({ path: [...this.path, name], message });
  }

  /** Null and blank strings count as absent. */
  get(name: string): Json | undefined {
    const value = this.object.get(name) ?? undefined;
    return typeof value === 'string' && value.trim() === '' ? undefined : value;
  }

  require(...names: string[]): void {
    for (const name of names) if (this.get(name) === undefined) this.fault(name, BLANK);
  }

  /** `rule` gives a message for a value that breaks it. An absent member passes. */
  check(name: string, rule: (value: Json) => string | false): void {
    const value = this.get(name);
    const message = value !== undefined && rule(value);
    if (message) this.fault(name, message);
  }

  text(name: string, rule: (text: string) => string | false = () => false): void {
    this.check(name, (value) => (typeof value === 'string' ? rule(value) : INVALID));
  }

  integer(name: string, rule: (integer: number) => string | false = () => false): void {
    this.check(name, (value) => {
      const integer = integerOf(value);
      return integer === undefined ? INVALID : rule(integer);
    });
  }
}

function tooLong(name: string): string | false {
  return encodeText(name).length > LONGEST_AMQP_NAME && `should be at most ${LONGEST_AMQP_NAME} byte(s)`;
}

function checkHeaders(headers: Json): string | false {
  if (!isJsonObject(headers) || [...headers.values()].some((value) => typeof value !== 'string')) return INVALID;
  return encodeText([...headers].flat().join('')).length >= HEADER_BYTES && `must be under ${HEADER_BYTES} bytes`;
}

function checkAction(action: Members, realm: string): void {
  action.require('amqp_exchange', 'amqp_routing_key', 'amqp_message_expiration_ms', 'amqp_message_persistent');
  action.text('amqp_exchange', (name) => (isExchangeOf(realm, name) ? tooLong(name) : BAD_FORMAT));
  action.text('amqp_routing_key', (key) => (/[{}]/.test(key) ? BAD_FORMAT : tooLong(key)));
  action.integer('amqp_message_expiration_ms', (ms) => ms <= 0 && 'must be greater than 0');
  action.integer('amqp_message_priority', (priority) => (priority < 0 || priority > 9) && INVALID);
  action.check(
    'amqp_message_persistent',
    (flag) => typeof flag !== 'boolean' && flag !== 'true' && flag !== 'false' && INVALID,
  );
  action.check('amqp_static_headers', checkHeaders);
}

function checkDeviceId(id: string): string | false {
  const decoded = id === ANY ? undefined : decodeDeviceId(id);
  if (decoded === 'extended_id_not_allowed') return 'is too long, device id must be 128 bits';
  return decoded === 'invalid_device_id' && 'is not a valid device id';
}

function checkDataTrigger(simple: Members): void {
  simple.require('interface_name', 'match_path', 'value_match_operator');
  const path = simple.get('match_path');
  if (simple.get('interface_name') !== ANY) {
    simple.text('interface_name', (name) => !isInterfaceName(name) && BAD_FORMAT);
    simple.require('interface_major');
    simple.integer('interface_major');
  } else if (simple.get('on') !== 'incoming_data') {
    simple.fault('on', 'must be incoming_data when interface_name is *');
  } else if (path !== ANY_PATH) {
    simple.fault('match_path', 'must be /* when interface_name is *');
  }
  const matchesAnyValue = simple.get('value_match_operator') === ANY;
  if (path !== ANY_PATH) simple.text('match_path', (text) => !MATCH_PATH.test(text) && BAD_FORMAT);
  else if (!matchesAnyValue) simple.fault('value_match_operator', 'must be * when match_path is /*');
  simple.text('on', (condition) => !CONDITIONS.includes(condition) && INVALID);
  simple.text('value_match_operator', (operator) => !OPERATORS.includes(operator) && INVALID);
  if (!matchesAnyValue) simple.require('known_value');
}

function checkSimpleTrigger(simple: Members): void {
  simple.require('type', 'on');
  simple.text('type', (type) => type !== 'data_trigger' && type !== 'device_trigger' && INVALID);
  if (simple.get('type') === 'data_trigger') checkDataTrigger(simple);
  simple.text('device_id', checkDeviceId);
  simple.text('group_name', (name) => /^[@~]/.test(name) && 'is not valid');
  if (simple.get('device_id') !== undefined)
    simple.text('group_name', () => 'must not be defined if device_id is defined');
}

/** The rules for a trigger with an AMQP action, short of those that depend on the realm's interfaces. */
export function findTriggerFaults(trigger: JsonObject, realm: string): TriggerFault[] {
  const faults: TriggerFault[] = [];
  const top = new Members(trigger, [], faults);
  const enter = (value: Json | undefined, path: JsonPath, check: (members: Members) => void): void => {
    if (isJsonObject(value)) check(new Members(value, path, faults));
    else faults.push({ path, message: value === undefined ? BLANK : INVALID });
  };
  top.require('name');
  top.text('name');
  top.text('policy', (policy) => (policy.length > 128 || policy.startsWith('@')) && INVALID);
  enter(trigger.get('action'), ['action'], (action) => checkAction(action, realm));
  const simples = trigger.get('simple_triggers');
  if (!Array.isArray(simples) || simples.length === 0) top.fault('simple_triggers', BLANK);
  else for (const [at, simple] of simples.entries()) enter(simple, ['simple_triggers', at], checkSimpleTrigger);
  return faults;
}

export function actionMember(trigger: JsonObject | undefined, name: string): string | undefined {
  const action = trigger?.get('action');
  return (isJsonObject(action) && stringMember(action, name)) || undefined;
}
