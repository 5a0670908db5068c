import * as z from 'zod/mini';
import { addressSchema, caSchema } from './address.ts';

export const LONGEST_POLLING_SECONDS = 86_400;

const seconds = (fallback: number): z.ZodMiniDefault<z.ZodMiniInt> =>
  z._default(z.int().check(z.positive(), z.maximum(LONGEST_POLLING_SECONDS)), fallback);

/** The query, the headers and the body may hold keys, so they are no settings. */
export const httpPollingSchema = z.object({
  url: addressSchema,
  ca: caSchema,
  method: z._default(z.enum(['GET', 'POST']), 'GET'),
  seconds: seconds(10),
});

/** Nor are the password and the device id. An empty text means the one in the translator's fluentd settings. */
export const everysensePollingSchema = z.object({
  url: addressSchema,
  ca: caSchema,
  loginName: z._default(z.string(), ''),
  reads: z._default(z.enum(['recipe', 'device']), 'recipe'),
  recipeId: z._default(z.string(), ''),
  seconds: seconds(60),
});
