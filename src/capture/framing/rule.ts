import type { Stream } from './stream.ts';

/** More bytes may follow at once, the device has fallen silent, the stream was cut off, or the input is over. */
export type Flow = 'flowing' | 'silent' | 'broken' | 'ended';

/** One way of finding frames. What it leaves in a stream that is broken or has ended becomes the tail. */
export interface Rule {
  /** Takes something from the front of a stream that is not empty, or returns false to wait for more. */
  step(stream: Stream, flow: Flow): boolean;
  /** How long a pause must be to count as silence. Without it, pauses mean nothing. */
  silenceMs?: number;
  /** Forgets what it knew of a stream that is broken or has ended. */
  restart?(): void;
}

/** Takes the first `count` bytes, as they are, as a message. */
export function takeMessage(stream: Stream, count: number): true {
  stream.take('message', count, stream.view(0, count));
  return true;
}
