import * as z from 'zod/mini';
import { LIMITS } from '../model/limits.ts';

export const MOST_FIELD_BYTES = 8;

/** `hex` gives text, and `id` gives the same text as the report's device. */
const FIELD_TYPES = ['unsigned', 'signed', 'sign-magnitude', 'bcd', 'float', 'flag', 'hex', 'id'] as const;

const between = (least: number, most: number): z.ZodMiniInt => z.int().check(z.gte(least), z.lte(most));

export const decoderFieldSchema = z.object({
  name: z.string(),
  /** The offset of its first byte. */
  at: between(0, LIMITS.frameBytes - 1),
  size: between(1, MOST_FIELD_BYTES),
  type: z._default(z.enum(FIELD_TYPES), 'unsigned'),
  order: z._default(z.enum(['ABCD', 'DCBA', 'CDAB', 'BADC']), 'ABCD'),
  /** Bit 0 is the least significant, once the bytes are in order. Absent for all bits. */
  bits: z.optional(z.object({ lowest: between(0, 63), count: between(1, 64) })),
  /** These three are kept as typed, since a number would round 0.1 and could not hold 1/3. */
  scale: z._default(z.string(), '1'),
  offset: z._default(z.string(), '0'),
  marker: z._default(z.string(), ''),
  unit: z._default(z.string(), ''),
});

/** The fields that were pointed out in the bytes. */
export const decoderSchema = z.object({
  fields: z._default(z.array(decoderFieldSchema), []),
  /** The text that was last generated. Any other source holds someone's edits. */
  generated: z._default(z.string(), ''),
});

export type DecoderField = z.infer<typeof decoderFieldSchema>;
export type FieldType = DecoderField['type'];
