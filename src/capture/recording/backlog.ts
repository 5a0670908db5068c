import { concatBytes } from '../../model/bytes.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { blocksOf, type Page, type RecordingSummary, storePage } from './database.ts';

export const PAGE_BYTES = 256 * 1024;

interface Entry extends Page {
  /** The recording up to this entry's end. */
  summary: RecordingSummary;
}

/** Only for entries that are not Blobs. */
function joined(entries: Entry[]): Uint8Array<ArrayBuffer> {
  return concatBytes(entries.map((entry) => entry.blocks as Uint8Array));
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
        // No pause for bytes at hand, or a `storeCopy` could overtake this, and its summary be overwritten.
        await storePage(entry.summary, entry.blocks instanceof Blob ? await blocksOf(entry) : entry.blocks);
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

  /** Stores a copy of all that it holds, without waiting for a `store` that is under way. */
  async storeCopy(): Promise<void> {
    const last = this.#entries.at(-1);
    if (!last || this.problem) return;
    // It starts where storage ends, so there is no hole if the other fails. `store` reports a failure.
    await storePage(last.summary, joined(this.#entries)).catch(() => {});
  }

  #mergeNewest(): void {
    const from = this.#entries.findLastIndex((entry) => entry.blocks instanceof Blob) + 1;
    const newest = this.#entries.splice(from);
    const last = newest.at(-1);
    if (last) this.add(joined(newest), last.summary);
  }
}
