import { createHash, randomUUID } from 'node:crypto';
import type { IPublishPacket } from 'mqtt';
import { Queue } from './queue.ts';

const MARK = 'translator-studio';
const MOST_REMEMBERED = 200_000;

function digest(topic: string, payload: string | Buffer): string {
  return createHash('sha256').update(topic).update('\0').update(payload).digest('base64');
}

/**
 * Knows this launch's own messages when they come back, so that none is translated and published again.
 * MQTT 5 carries a mark. Where either end speaks 3.1.1, the topic and the payload have to tell.
 */
export class Echoes {
  readonly mark = { [MARK]: randomUUID() };
  /** Whether each went out with the mark. */
  readonly #published = new Map<string, boolean>();
  readonly #byAge = new Queue<string>();

  remember(topic: string, payload: string, isMarked: boolean): void {
    const key = digest(topic, payload);
    if (!this.#published.has(key)) this.#byAge.push(key, 0);
    this.#published.set(key, isMarked);
    if (this.#byAge.length > MOST_REMEMBERED) this.#published.delete(this.#byAge.shift() as string);
  }

  isEcho({ topic, payload, properties }: IPublishPacket, seesMarks: boolean): boolean {
    if (properties?.userProperties?.[MARK] === this.mark[MARK]) return true;
    const wasMarked = this.#published.size > 0 ? this.#published.get(digest(topic, payload)) : undefined;
    return wasMarked !== undefined && !(wasMarked && seesMarks);
  }
}
