import * as z from 'zod/mini';
import type { CallName, Question } from './types.ts';

const MOST_TIMEOUT_MS = 600_000;

const handle = z.object({ id: z.string() });
const address = z.object({ url: z.string(), ca: z.optional(z.string()) });
const broker = z.extend(address, { user: z.string(), password: z.string() });

/** The shape of each call's body. */
export const QUESTIONS: { [Name in CallName]: z.ZodMiniType<Question<Name>> } = {
  ping: z.object({}),
  disconnect: handle,
  connectHttp: address,
  request: z.extend(handle, {
    method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']),
    path: z.string(),
    headers: z.optional(z.record(z.string(), z.string())),
    body: z.optional(z.string()),
    timeoutMs: z.optional(z.int().check(z.positive(), z.maximum(MOST_TIMEOUT_MS))),
  }),
  subscribeMqtt: z.extend(broker, { topics: z.array(z.string()) }),
  subscribeAmqp: z.extend(broker, { vhost: z.string(), exchange: z.string(), routingKey: z.string() }),
  receive: handle,
  unsubscribe: handle,
  connectPublisher: z.extend(broker, { topic: z.string() }),
  publish: z.extend(handle, { messages: z.array(z.string()) }),
};
