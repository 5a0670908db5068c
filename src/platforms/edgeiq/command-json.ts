import { isJsonObject, type Json, JsonNumber, type JsonObject } from '../../model/json.ts';
import { tryParseJson } from '../../model/json-parser.ts';
import type { PlatformInput, Wire } from '../../model/platform.ts';
import { listenerForm, TRANSLATOR_ID } from './ingestor.ts';
import type { EdgeIqSettings } from './settings.ts';

function senderOf(input: PlatformInput<EdgeIqSettings>, { baudRate }: Wire): [string, [string, Json][]] {
  if (input.translator.type === 'shell_cmd') return ['shell_sender', []];
  const form = listenerForm(input);
  const endpoint = input.settings.endpoint || form.sample;
  const [, host, port] = /^(.*):(\d+)$/.exec(endpoint) ?? [];
  if (form.type !== 'dev' && host && port)
    return [
      'tcp_sender',
      [
        ['host', host],
        ['port', new JsonNumber(String(Number(port)))],
      ],
    ];
  return [
    'dev_sender',
    [
      ['device', endpoint],
      ['baud', new JsonNumber(String(baudRate))],
    ],
  ];
}

/** The sample commands as EdgeIQ resources. What a command states itself is kept. */
export function commandResources(input: PlatformInput<EdgeIqSettings>, wire: Wire): JsonObject[] {
  const [senderType, sender] = senderOf(input, wire);
  return wire.commands.flatMap((text, index) => {
    const command = tryParseJson(text);
    if (!isJsonObject(command)) return [];
    const defaults: [string, Json][] = [
      ['name', `${input.translator.name} ${index + 1}`],
      ['translator_id', TRANSLATOR_ID],
    ];
    if (!command.has('sender_type')) defaults.push(['sender_type', senderType], ['sender', new Map(sender)]);
    return [new Map([...defaults, ...command])];
  });
}
