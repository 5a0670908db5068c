import { concatBytes } from '../../model/bytes.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { blocksOf, type Page, type RecordingSummary, storePage } from './database.ts';

export const PAGE_BYTES = 256 * 1024;

interface Entry extends Page {
  /** The recording up to this entry's end. */
  summary: RecordingSummary;
}

function describeFailure(error: unknown): string {
  const full = error instanceof Error && error.name === 'QuotaExceededError';
  return full ? "The browser's storage is full." : `The browser's storage failed: ${messageOf(error)}`;
}

/** The end of a recording that is not stored yet: normally half a second, but everything while storage is full. */
export class Backlog {
  /** Set while storing fails. */
  problem: string | undefined;
  #entries: Entry[] = [];

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  get pages(): Page[] {
    return [...this.#entries];
  }

  add(blocks: Uint8Array<ArrayBuffer>, summary: RecordingSummary): Page {
    const page = { start: summary.size - blocks.length, end: summary.size, blocks };
    this.#entries.push({ ...page, summary });
    return page;
  }

  pageAt(offset: number): Page | undefined {
    return this.#entries.find((entry) => entry.start <= offset && offset < entry.end);
  }

  /** Stores what it holds now. One call must end before the next begins. */
  async store(): Promise<void> {
    this.#mergeNewest();
    try {
      for (const entry of [...this.#entries]) {
        await storePage(entry.summary, await blocksOf(entry));
        this.#entries.shift();
      }
      this.problem = undefined;
    } catch (error) {
      this.problem = describeFailure(error);
      // The browser keeps a Blob outside the page's memory, and on disk when there are many.
      for (const entry of this.#entries) {
        if (!(entry.blocks instanceof Blob) && entry.blocks.length >= PAGE_BYTES)
          entry.blocks = new Blob([entry.blocks]);
      }
    }
  }

  #mergeNewest(): void {
    const from = this.#entries.findLastIndex((entry) => entry.blocks instanceof Blob) + 1;
    const newest = this.#entries.splice(from);
    const last = newest.at(-1);
    if (last) this.add(concatBytes(newest.map((entry) => entry.blocks as Uint8Array)), last.summary);
  }
}
