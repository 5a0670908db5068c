import * as z from 'zod/mini';
import { PLATFORM_NAMES } from '../../model/platform.ts';
import { addressSchema, caSchema } from './address.ts';
import { everysensePollingSchema, httpPollingSchema } from './polling-settings.ts';

const text = (fallback = ''): z.ZodMiniDefault<z.ZodMiniString> => z._default(z.string(), fallback);

/** A password is never a setting. */
const brokerSchema = z.object({ url: addressSchema, user: text(), ca: caSchema });
export type BrokerSettings = z.infer<typeof brokerSchema>;

/** Nothing here says whether it is on, so opening a project connects to nothing. */
export const networkSettingsSchema = z.object({
  kind: z._default(z.enum(['mqtt', 'amqp', 'http', 'everysense']), 'mqtt'),
  /** `topics` has one filter a line. */
  mqtt: z.prefault(z.extend(brokerSchema, { topics: text('#') }), {}),
  amqp: z.prefault(z.extend(brokerSchema, { vhost: text('/'), exchange: text(), routingKey: text() }), {}),
  http: z.prefault(httpPollingSchema, {}),
  everysense: z.prefault(everysensePollingSchema, {}),
  publish: z.prefault(
    z.extend(brokerSchema, { topic: text(), platform: z._default(z.enum(PLATFORM_NAMES), 'edgeiq') }),
    {},
  ),
});
export type NetworkSettings = z.infer<typeof networkSettingsSchema>;
