import { type Diagnostic, isError } from '../../model/diagnostic.ts';
import { isJsonObject, type JsonObject } from '../../model/json.ts';
import { tryParseJson } from '../../model/json-parser.ts';
import { error } from '../common/remarks.ts';
import { checkBlock } from './block.ts';
import { exchangePrefix, isDeviceId, isInterfaceName, realmOfExchange } from './names.ts';
import type { AstarteSettings } from './settings.ts';
import { checkTrigger, completeTrigger, generateTrigger, watchedInterface } from './trigger.ts';
import { actionMember } from './trigger-rules.ts';
import type { AstarteNames } from './types.ts';

const DEFAULT_REALM = 'test';
const DEFAULT_NAME = 'studio';
const LONGEST_INTERFACE_NAME = 128;

/** The block and the trigger in effect, and what is wrong with them. */
export interface Setup {
  names: AstarteNames;
  /** Absent while nothing that the user gave names a realm. */
  chosenRealm?: string;
  trigger: JsonObject;
  /** What had to be added to an imported trigger. */
  repairs: Diagnostic[];
  problems: Diagnostic[];
}

interface SetupHints {
  translatorName?: string;
  readsEvents?: boolean;
  /** The realm that the capture's events name. */
  realm?: string;
}

function checkInterface({
  interfaceName: name,
  interfaceMajor: major,
  interfaceMinor: minor,
}: AstarteNames): Diagnostic[] {
  const problems: Diagnostic[] = [];
  if (!isInterfaceName(name) || name.length > LONGEST_INTERFACE_NAME || /^(?:astarte|control|device)$/.test(name)) {
    const rule = `up to ${LONGEST_INTERFACE_NAME} letters, digits and dots, with hyphens only in the middle parts`;
    problems.push(
      error('bad_interface', `"${name}" cannot name an interface. Write it like com.example.Boiler: ${rule}.`),
    );
  }
  if (major < 0 || minor < 0 || major + minor === 0) {
    problems.push(error('bad_interface', `An interface's version is 0.1 or higher, not ${major}.${minor}.`));
  }
  return problems;
}

function checkDeviceIds({ deviceIds }: AstarteSettings): Diagnostic[] {
  return deviceIds
    .filter(({ id }) => !isDeviceId(id))
    .map(({ device, id }) =>
      error('bad_device_id', `The id "${id}" of ${device} is not 16 bytes in Base64url (22 characters).`),
    );
}

/** The words of a translator's name that Astarte's names can hold. */
function wordsOf(name: string): string[] {
  const words = name
    .slice(0, 60)
    .replace(/^[^a-z]+/i, '')
    .match(/[a-z0-9]+/gi);
  return words ?? [DEFAULT_NAME];
}

export function resolveSetup(settings: AstarteSettings, hints: SetupHints = {}): Setup {
  const stored = settings.trigger === undefined ? undefined : tryParseJson(settings.trigger);
  const imported = isJsonObject(stored) ? stored : undefined;
  const watched = watchedInterface(imported);
  const words = wordsOf(hints.translatorName ?? '');
  const title = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');

  const exchange = settings.exchange ?? actionMember(imported, 'amqp_exchange');
  const chosenRealm = settings.realm ?? realmOfExchange(exchange);
  const realm = chosenRealm ?? hints.realm ?? DEFAULT_REALM;
  const interfaceMajor = settings.interfaceMajor ?? watched.major ?? 1;
  const names: AstarteNames = {
    realm,
    exchange: exchange ?? exchangePrefix(realm) + DEFAULT_NAME,
    routingKey: settings.routingKey ?? actionMember(imported, 'amqp_routing_key') ?? words.join('_').toLowerCase(),
    interfaceName: settings.interfaceName ?? watched.name ?? `com.example.${title}`,
    interfaceMajor,
    interfaceMinor: settings.interfaceMinor ?? (interfaceMajor === 0 ? 1 : 0),
    pipelineName: settings.pipelineName ?? words.join('-').toLowerCase(),
  };

  const repairs = imported ? completeTrigger(imported, names.routingKey) : [];
  const trigger =
    imported ?? generateTrigger(names, Boolean(hints.readsEvents) && settings.interfaceName === undefined);
  const problems = [
    ...checkBlock({ ...names, targetDevices: settings.targetDevices }),
    ...checkInterface(names),
    ...checkDeviceIds(settings),
  ];
  if (settings.trigger !== undefined && !imported)
    problems.push(error('bad_trigger', 'The stored trigger is not a JSON object.'));
  // A generated trigger would only repeat the block's errors.
  if (imported || !problems.some(isError)) problems.push(...checkTrigger(trigger, names));
  return { names, chosenRealm, trigger, repairs, problems };
}
