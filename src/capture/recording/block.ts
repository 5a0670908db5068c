/**
 * A recording is a run of blocks, in storage and in a capture file alike. Each can be read alone.
 *
 *   block   version (1 byte), length of the events (4 bytes, big-endian), events
 *   event   kind (1 byte), milliseconds since the event before (zigzag varint), fields
 *   field   length (varint), bytes
 *
 * A gap's field is its reason. A message has a second field: its origin as JSON, or nothing.
 */
import * as z from 'zod/mini';
import { InputError } from '../../model/diagnostic.ts';
import type { CaptureEvent, MessageOrigin } from '../../model/frame.ts';
import { decodeText, encodeText } from '../../model/text.ts';

const VERSION = 1;
export const BLOCK_HEADER_BYTES = 5;
/** A kind is stored as its place here, so only add to the end. */
const KINDS = ['bytes', 'message', 'sent', 'gap'] as const;
const LONGEST_VARINT = 8;
const LATEST_DATE = 8.64e15;
const NOTHING = new Uint8Array();

const originSchema = z.looseObject({
  topic: z.optional(z.string()),
  headers: z.optional(z.record(z.string(), z.string())),
  response: z.optional(z.object({ statusCode: z.number(), contentType: z.string() })),
});

function fieldsOf(event: CaptureEvent): Uint8Array[] {
  if (event.kind === 'gap') return [encodeText(event.reason)];
  if (event.kind !== 'message') return [event.bytes];
  return [event.bytes, event.origin ? encodeText(JSON.stringify(event.origin)) : NOTHING];
}

export function encodeBlock(events: readonly CaptureEvent[]): Uint8Array<ArrayBuffer> {
  const fields = events.map(fieldsOf);
  let room = BLOCK_HEADER_BYTES + events.length * (1 + 3 * LONGEST_VARINT);
  for (const own of fields) for (const field of own) room += field.length;
  const block = new Uint8Array(room);
  let at = BLOCK_HEADER_BYTES;
  const writeVarint = (value: number): void => {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) block[at++] = 128 + (rest % 128);
    block[at++] = rest;
  };

  let time = 0;
  events.forEach((event, index) => {
    const step = Math.round(event.time) - time;
    time += step;
    block[at++] = KINDS.indexOf(event.kind);
    writeVarint(step < 0 ? -2 * step - 1 : 2 * step);
    for (const field of fields[index] as Uint8Array[]) {
      writeVarint(field.length);
      block.set(field, at);
      at += field.length;
    }
  });
  block[0] = VERSION;
  new DataView(block.buffer).setUint32(1, at - BLOCK_HEADER_BYTES);
  return block.slice(0, at);
}

/** The whole length of the block that `bytes` begins with, read from its header. */
export function blockLength(bytes: Uint8Array): number {
  if (bytes[0] !== VERSION) throw new InputError(`a block has version ${bytes[0]}, and this release reads ${VERSION}`);
  return BLOCK_HEADER_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(1);
}

/** The events' bytes are views of `blocks`. */
export function decodeBlocks(blocks: Uint8Array): CaptureEvent[] {
  const events: CaptureEvent[] = [];
  let at = 0;
  let end = 0;
  const readVarint = (): number => {
    let value = 0;
    for (let scale = 1; at < end && scale < 128 ** LONGEST_VARINT; scale *= 128) {
      const byte = blocks[at++] as number;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new InputError('a number does not end');
  };
  const readField = (): Uint8Array => {
    const length = readVarint();
    if (length > end - at) throw new InputError('an event is longer than its block');
    at += length;
    return blocks.subarray(at - length, at);
  };

  while (at < blocks.length) {
    end = at + blockLength(blocks.subarray(at));
    at += BLOCK_HEADER_BYTES;
    for (let time = 0; at < end; ) {
      const kind = KINDS[blocks[at++] as number];
      const step = readVarint();
      time += step % 2 ? -(step + 1) / 2 : step / 2;
      if (!kind || Math.abs(time) > LATEST_DATE) throw new InputError('an event has no valid kind and time');
      const bytes = readField();
      const origin = kind === 'message' ? readField() : NOTHING;
      if (kind === 'gap') events.push({ kind, time, reason: decodeText(bytes) });
      else if (origin.length === 0) events.push({ kind, time, bytes });
      else events.push({ kind: 'message', time, bytes, origin: parseOrigin(origin) });
    }
  }
  return events;
}

function parseOrigin(field: Uint8Array): MessageOrigin {
  const origin: unknown = JSON.parse(decodeText(field));
  if (!originSchema.safeParse(origin).success) throw new InputError("a message's origin is not valid");
  // Not the schema's copy, which would leave out a header named __proto__.
  return origin as MessageOrigin;
}
