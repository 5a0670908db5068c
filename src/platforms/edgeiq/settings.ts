import * as z from 'zod/mini';

export const STREAM_LISTENERS = { dev: 'Serial port', tcp: 'TCP server', tcp_client: 'TCP client' } as const;

export const edgeiqSettingsSchema = z.object({
  /** How the gateway reaches a device that is not polled. */
  streamListener: z._default(z.enum(['dev', 'tcp', 'tcp_client']), 'dev'),
  /** A device path, `host:port`, a URL, a host or a shell command, as the listener needs. Empty gives a sample. */
  endpoint: z._default(z.string(), ''),
  pollInterval: z._default(z.int().check(z.positive()), 60),
});

export type EdgeIqSettings = z.infer<typeof edgeiqSettingsSchema>;
