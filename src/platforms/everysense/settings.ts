import * as z from 'zod/mini';

export const VALUE_TYPES = ['Integer', 'Float', 'String'] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

/** The data as the input plugin emits it, as the filter splits it, and as the output plugin posts it. */
const STAGES = ['record', 'events', 'upload'] as const;
export type Stage = (typeof STAGES)[number];

const sensorOverrideSchema = z.object({
  /** Keys from the payload down. */
  field: z.array(z.string()),
  name: z.optional(z.string()),
  unit: z.optional(z.string()),
  dataClass: z.optional(z.string()),
});

const outputOverrideSchema = z.object({
  inputName: z.string(),
  outputName: z.optional(z.string()),
  type: z.optional(z.enum(VALUE_TYPES)),
  skip: z.optional(z.boolean()),
});

/** The plugin's own. */
export const SOURCE_DEFAULTS = { pollingInterval: 60, interval: 300, limit: 1000, keep: false, inline: false };
export const LARGEST_COUNT = 2 ** 31 - 1;

const sourceSchema = z.object({
  tag: z.optional(z.string()),
  reads: z._default(z.enum(['recipe', 'device']), 'recipe'),
  recipeId: z.optional(z.string()),
  pollingInterval: z.optional(z.int()),
  from: z.optional(z.string()),
  interval: z.optional(z.int()),
  limit: z.optional(z.int()),
  keep: z.optional(z.boolean()),
  inline: z.optional(z.boolean()),
});

/**
 * Only what the user chose. Whatever is absent is proposed from the capture. There is no password here,
 * and no device id either: an upload needs no login, so the id is a secret too.
 */
export const everysenseSettingsSchema = z.object({
  /** Which stage `run` prints. */
  stage: z._default(z.enum(STAGES), 'record'),
  sensors: z._default(z.array(sensorOverrideSchema), []),
  outputs: z._default(z.array(outputOverrideSchema), []),
  /** Whether `outputs` is the whole list of `<sensor>` sections, in order, as after an import. */
  listedOnly: z._default(z.boolean(), false),
  /** The zone of the host that runs fluentd, which applies to an `at` that names none. */
  timeZone: z.optional(z.string()),
  url: z.optional(z.string()),
  loginName: z.optional(z.string()),
  source: z.prefault(sourceSchema, {}),
  filterTag: z.optional(z.string()),
  matchTag: z.optional(z.string()),
});

export type EverySenseSettings = z.infer<typeof everysenseSettingsSchema>;
export type SourceSettings = z.infer<typeof sourceSchema>;
export type SensorOverride = z.infer<typeof sensorOverrideSchema>;
export type OutputOverride = z.infer<typeof outputOverrideSchema>;
