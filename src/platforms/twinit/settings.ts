import * as z from 'zod/mini';

const text = z._default(z.string(), '');
const path = z._default(z.array(z.string()), []);

/** An empty text or path stands for the proposed value. */
export const twinitSettingsSchema = z.object({
  /** A payload array whose objects each become a reading. The other paths then start at such an object. */
  listPath: path,
  /** Where `_sourceId` is read, in place of the report's device. */
  sourceIdPath: path,
  /** Where `_ts` is read, in place of the report's time. */
  timePath: path,
  /** What a number at `timePath` counts. */
  timeUnit: z._default(z.enum(['seconds', 'milliseconds']), 'seconds'),
  /** The keys that get another name, or with null are left out. */
  keys: z._default(z.array(z.object({ key: z.string(), name: z.nullable(z.string()) })), []),
  namespace: text,
  scriptName: text,
  /** The `_userType` by which the telemetry config finds the script. */
  scriptUserType: text,
  configName: text,
  configUserType: text,
  /** JSON text of `_bindings`. Without any, the config serves every collection. */
  bindings: text,
});

export type TwinitSettings = z.infer<typeof twinitSettingsSchema>;
