import { setTimeout as delay } from 'node:timers/promises';
import type { MessageOrigin } from '../model/frame.ts';
import { formatSize } from '../model/limits.ts';
import { Link } from './link.ts';
import { Queue } from './queue.ts';
import type { Arrival, Received } from './types.ts';

const MB = 1024 * 1024;
/** Generous, because an MQTT broker that is kept waiting soon drops messages. */
const MOST_HELD_BYTES = 64 * MB;
const MOST_MESSAGE_BYTES = 16 * MB;
const BATCH_BYTES = MB;
/** Short, because a browser has only six connections to the connector, for all its tabs. */
const WAIT_MS = 2000;
/** Lets a steady flow travel in batches. */
const GATHER_MS = 15;

/** Holds a broker's messages until the page has taken them. When it is full, the broker has to wait. */
export abstract class Subscription extends Link {
  protected echoes = 0;
  readonly #held = new Queue<Arrival<Buffer>>();
  #waitingForRoom: (() => void)[] = [];
  #wake: (() => void) | undefined;
  #ended = false;

  /** `acknowledge` is called once there is room for more. Gives whether there is now. */
  protected accept(bytes: Buffer, origin: MessageOrigin, acknowledge: () => void): boolean {
    if (bytes.length <= MOST_MESSAGE_BYTES)
      this.#hold({ kind: 'message', time: Date.now(), bytes, origin }, bytes.length);
    else
      this.markGap(`A message of ${formatSize(bytes.length)} is over the limit of ${formatSize(MOST_MESSAGE_BYTES)}.`);
    const hasRoom = this.#held.bytes < MOST_HELD_BYTES;
    if (hasRoom) acknowledge();
    else this.#waitingForRoom.push(acknowledge);
    return hasRoom;
  }

  protected markGap(reason: string): void {
    this.#hold({ kind: 'gap', time: Date.now(), reason }, reason.length);
  }

  protected changed(cause?: string): void {
    if (cause) this.markGap(`Lost the broker: ${cause}.`);
    this.#wake?.();
  }

  async receive(): Promise<Received> {
    if (this.#held.length === 0 && !this.#ended) await this.#news();
    if (this.#held.bytes < BATCH_BYTES) await delay(GATHER_MS);
    const events: Arrival<string>[] = [];
    for (const until = this.#held.bytes - BATCH_BYTES; this.#held.bytes > until; ) {
      const event = this.#held.shift();
      if (!event) break;
      events.push(event.kind === 'gap' ? event : { ...event, bytes: event.bytes.toString('base64') });
    }
    // Not as soon as there is any room, or the broker would be stopped again at once.
    if (this.#held.bytes < MOST_HELD_BYTES / 2) for (const acknowledge of this.#waitingForRoom.splice(0)) acknowledge();
    return { events, problem: this.problem, echoes: this.echoes, ended: this.#ended && this.#held.length === 0 };
  }

  override async close(): Promise<void> {
    await super.close();
    this.#waitingForRoom = [];
    this.#ended = true;
    this.#wake?.();
  }

  #hold(event: Arrival<Buffer>, bytes: number): void {
    this.#held.push(event, bytes);
    this.#wake?.();
  }

  #news(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, WAIT_MS);
      this.#wake = (): void => {
        this.#wake = undefined;
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
