import { toByteString } from '../../model/bytes.ts';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { JsonWritable } from '../../model/json.ts';
import type { PlatformInput, Wire } from '../../model/platform.ts';
import { assumption } from './assumptions.ts';
import type { EdgeIqSettings } from './settings.ts';

type Input = PlatformInput<EdgeIqSettings>;
type Members = Record<string, JsonWritable | undefined>;

export const TRANSLATOR_ID = '<translator id>';
const TIMEOUT = 10;

interface ListenerForm {
  type: string;
  /** What the `endpoint` setting holds. */
  title: string;
  sample: string;
  members(endpoint: string, input: Input, wire: Wire): Members;
}

const polled = ({ settings }: Input): Members => ({ timeout: TIMEOUT, poll_interval: settings.pollInterval });

const LISTENERS = {
  dev: {
    type: 'dev',
    title: 'Serial device',
    sample: '/dev/ttyUSB0',
    members: (device, _input, { baudRate }) => ({ device, baud: baudRate }),
  },
  tcp: { type: 'tcp', title: 'Address', sample: '0.0.0.0:4001', members: (address) => ({ address }) },
  tcp_client: { type: 'tcp_client', title: 'Address', sample: '192.0.2.1:4001', members: (address) => ({ address }) },
  polling: {
    type: 'shell_polling',
    title: 'Shell command',
    sample: 'cat /proc/loadavg',
    members: (command, input) => ({ command, ...polled(input) }),
  },
  http: {
    type: 'http_client',
    title: 'URL',
    sample: 'http://192.0.2.1/status',
    members: (url, input) => ({ url, method: 'GET', headers: {}, ...polled(input) }),
  },
  icmp: {
    type: 'icmp_polling',
    title: 'Host',
    sample: '192.0.2.1',
    members: (host, input) => ({ host, ...polled(input) }),
  },
  snmp: {
    type: 'snmp_polling',
    title: 'Host',
    sample: '192.0.2.1',
    members: (host, input) => ({
      target_host_map: new Map([[input.context.listener.deviceUniqueId || input.context.dataSourceId, host]]),
      oids: input.survey.fields.flatMap(({ path }) => path.filter((key) => /^\.?\d+(\.\d+){2,}$/.test(key))),
      ...polled(input),
    }),
  },
} satisfies Record<string, ListenerForm>;

export function listenerForm({ context, settings }: Input): ListenerForm {
  const { kind } = context.listener;
  return LISTENERS[kind === 'stream' ? settings.streamListener : kind];
}

/** The names inside `handler` are not published. They stand here alone. */
function handlerOf({ translator, context }: Input, { cut }: Wire): { type: string; members?: Members } | string {
  if (context.listener.kind !== 'stream' || cut.by === 'nothing') return { type: 'passthrough' };
  if (cut.by === 'length') return { type: 'fixed', members: { length: cut.length } };
  if (cut.by === 'other') return cut.title;
  if (cut.bytes.some((byte) => byte > 0x7f)) return 'a delimiter that is not text';
  const fieldDelimiter = translator.type === 'csv' && context.csvDelimiter !== ',' ? context.csvDelimiter : undefined;
  return { type: 'delimited', members: { delimiter: toByteString(cut.bytes), field_delimiter: fieldDelimiter } };
}

export interface Ingestor {
  /** Absent when no handler can express the framing. */
  resource?: Members;
  unconfirmed: string[];
  diagnostics: Diagnostic[];
}

export function ingestorFor(input: Input, wire: Wire): Ingestor {
  const handler = handlerOf(input, wire);
  const warning = (message: string): Diagnostic => ({ severity: 'warning', code: 'ingestor', message });
  if (typeof handler === 'string') {
    const message = `There is no ingestor to export. EdgeIQ's handlers cut at a fixed length or at a delimiter, and cannot express this framing: ${handler}.`;
    return { unconfirmed: [], diagnostics: [warning(message)] };
  }

  const { translator, settings } = input;
  const form = listenerForm(input);
  const handlerNames = Object.entries(handler.members ?? {}).flatMap(([name, value]) =>
    value === undefined ? [] : `handler.${name}`,
  );
  const unconfirmed = [...handlerNames, ...(form.type === 'icmp_polling' ? ['listener.host'] : [])];
  const diagnostics = [
    unconfirmed.length > 0 &&
      assumption(
        `the ingestor's ${unconfirmed.join(' and ')} ${unconfirmed.length > 1 ? 'have these names' : 'has this name'}`,
      ),
    handler.type === 'delimited' && assumption('the handler removes the delimiter'),
    form.type === 'dev' &&
      handler.type === 'passthrough' &&
      warning(
        'A serial port has no message boundaries, so without a framing the translator may get parts of messages. Choose one, such as a fixed length.',
      ),
    wire.hasChecksum &&
      warning(
        'No EdgeIQ handler verifies a checksum. Frames that fail it here will reach the translator on a gateway.',
      ),
    form.type === 'dev' &&
      wire.lineFormat !== '8N1' &&
      warning(`EdgeIQ's serial listener has no documented setting for ${wire.lineFormat}, only for the baud rate.`),
  ].filter((diagnostic) => diagnostic !== false);

  const resource = {
    name: `${translator.name} ingestor`,
    type: translator.cloud ? 'cloud' : 'edge',
    cloud_ingestor: translator.cloud,
    listener_type: form.type,
    listener: form.members(settings.endpoint || form.sample, input, wire),
    handler_type: handler.type,
    handler: handler.members,
    translator_id: TRANSLATOR_ID,
  };
  return { resource, unconfirmed, diagnostics };
}
