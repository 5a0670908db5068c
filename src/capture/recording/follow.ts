import type { CaptureEvent } from '../../model/frame.ts';
import { decodeBlocks } from './block.ts';
import { blocksOf, loadPages, type Page } from './database.ts';
import { type Channel, isLocked, type Notice, openChannel } from './sharing.ts';

/** A follower that is further behind than this finds its pages in storage. */
const INBOX_PAGES = 32;
/** A writer that has not answered by now may have gone with its tab. */
const ANSWER_MS = 500;

/** What a recording's writer has said since the follower last looked. */
class Inbox {
  /** How far the recording is known to go. Unknown until a writer says. */
  size: number | undefined;
  /** Where a writer has taken over, if one has. */
  openedAt: number | undefined;
  pages: Page[] = [];
  onQuiet: ((size: number, time: number) => void) | undefined;
  readonly channel: Channel;
  #hasNews = false;
  #wake = (): void => {};

  constructor(id: string, signal: AbortSignal) {
    this.channel = openChannel(id, (notice) => this.#receive(notice));
    signal.addEventListener('abort', () => this.#notify(), { once: true });
  }

  async news(timeoutMs?: number): Promise<void> {
    if (!this.#hasNews) {
      let timer: ReturnType<typeof setTimeout> | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        if (timeoutMs) timer = setTimeout(resolve, timeoutMs);
      });
      clearTimeout(timer);
    }
    this.#hasNews = false;
  }

  #receive(notice: Notice): void {
    if (notice.type === 'quiet') this.onQuiet?.(notice.size, notice.time);
    if (notice.type !== 'opened' && notice.type !== 'reached') return;
    if (notice.type === 'opened') {
      this.openedAt = notice.size;
      this.pages = [];
    } else if (notice.page) this.pages = [...this.pages.slice(1 - INBOX_PAGES), notice.page];
    this.size = notice.size;
    this.#notify();
  }

  #notify(): void {
    this.#hasNews = true;
    this.#wake();
  }
}

/**
 * A recording's events from its start, read as fast as they are consumed, and then live until `signal` aborts.
 * An empty batch means that it has caught up. The recording need not exist yet.
 *
 * `onQuiet` is told, while it has caught up, a time up to which nothing more has arrived. The follower's own clock
 * cannot tell: events may be on their way, and a frame that ends on silence would be cut in two.
 */
export async function* followRecording(
  id: string,
  signal: AbortSignal,
  onQuiet?: (time: number) => void,
): AsyncGenerator<CaptureEvent[]> {
  const inbox = new Inbox(id, signal);
  let stored: Page[] = [];
  let offset = 0;
  /** The end of the last page that came from a writer and not from storage. */
  let unstoredUpTo = 0;
  const holdsOffset = (page: Page): boolean => page.start <= offset && offset < page.end;
  try {
    while (!signal.aborted) {
      const { openedAt } = inbox;
      inbox.openedAt = undefined;
      if (openedAt !== undefined && openedAt < unstoredUpTo) {
        // The writer before crashed, after it had announced more than it stored.
        offset = unstoredUpTo = openedAt;
        yield [{ kind: 'gap', time: Date.now(), reason: 'The tab that was recording has closed.' }];
      }

      const page = stored.find(holdsOffset) ?? inbox.pages.find(holdsOffset);
      if (page) {
        const blocks = (await blocksOf(page)).subarray(offset - page.start);
        offset = page.end;
        if (!stored.includes(page)) unstoredUpTo = offset;
        yield decodeBlocks(blocks);
        continue;
      }
      if (inbox.size === undefined || offset < inbox.size) {
        // Asked first: a writer stores everything before it lets go.
        const askedAt = Date.now();
        const hasWriter = await isLocked(id);
        stored = await loadPages(id, offset);
        if (stored.length > 0) continue;
        inbox.channel.post({ type: 'wanted', offset });
        if (hasWriter) {
          await inbox.news(ANSWER_MS);
          continue;
        }
        onQuiet?.(askedAt);
      }
      yield [];
      inbox.onQuiet = (size, time) => size === offset && onQuiet?.(time);
      await inbox.news();
      inbox.onQuiet = undefined;
    }
  } finally {
    inbox.channel.close();
  }
}
