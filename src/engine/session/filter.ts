import { searchNeedles } from '../../capture/search.ts';
import { toByteString } from '../../model/bytes.ts';
import type { Frame } from '../../model/frame.ts';
import { isJsonObject, type Json, JsonNumber, type JsonObject } from '../../model/json.ts';
import type { Outcome } from '../../model/language.ts';
import type { Report } from '../../model/report.ts';
import type { PagedList } from './paged-list.ts';
import { cellText, statusOf } from './rows.ts';
import type { Run } from './run.ts';
import { SLICE_MS } from './turn.ts';
import type { FrameFilter } from './types.ts';

type Test = (frame: Frame, outcome: Outcome | undefined, reports: () => Report[]) => boolean;

const COMPARISON = /^(.+?)\s*(<=|>=|!=|==?|<|>)\s*(.*)$/;
const ACCEPTED_ORDERS: Record<string, number[]> = {
  '=': [0],
  '==': [0],
  '!=': [-1, 1, Number.NaN],
  '<': [-1],
  '<=': [-1, 0],
  '>': [1],
  '>=': [0, 1],
};

function order<T>(a: T, b: T): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** NaN when a number meets something that is none. */
function comparerTo(written: string): (value: Json) => number {
  const text = written.replace(/^"(.*)"$/, '$1');
  const number = written === '' ? Number.NaN : Number(written.replace(',', '.'));
  const integer = /^-?\d{16,}$/.test(written) ? BigInt(written) : undefined;
  return (value) => {
    if (!(value instanceof JsonNumber))
      return cellText(value) === text ? 0 : Number.isNaN(number) ? order(cellText(value), text) : Number.NaN;
    if (integer !== undefined && value.isInteger) return order(BigInt(value.text), integer);
    return Number.isNaN(number) ? number : order(value.value, number);
  };
}

/** A name may hold dots itself, as `PM2.5` does, so it is matched against the joined path. */
function fieldNamed(object: JsonObject, name: string): Json | undefined {
  if (object.has(name)) return object.get(name);
  for (const [key, value] of object) {
    const found =
      isJsonObject(value) && name.startsWith(`${key}.`) ? fieldNamed(value, name.slice(key.length + 1)) : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

const QUERIES: Record<FrameFilter['by'], (query: string) => Test> = {
  device: (query) => (_frame, _outcome, reports) =>
    reports().some(({ device }) => device.toLowerCase().includes(query.toLowerCase())),

  bytes(query): Test {
    const needles = searchNeedles(query);
    return ({ bytes }) => {
      const haystack = toByteString(bytes);
      return needles.some((needle) => haystack.includes(needle));
    };
  },

  field(query): Test {
    const [, name, operator = '', written = ''] = COMPARISON.exec(query) ?? [];
    if (!name) {
      const lower = query.toLowerCase();
      return (_frame, outcome) =>
        !!outcome && (outcome.status === 'ok' ? outcome.output : outcome.message).toLowerCase().includes(lower);
    }
    const compare = comparerTo(written);
    const accepted = ACCEPTED_ORDERS[operator] ?? [];
    return (_frame, _outcome, reports) =>
      reports().some(({ payload }) => {
        const value = fieldNamed(payload, name);
        return value !== undefined && accepted.includes(compare(value));
      });
  },
};

/** Finds the frames that pass a filter, a slice at a time, behind the run. */
export class FilterScan {
  readonly matches: number[] = [];
  scanned = 0;
  private readonly query: Test | undefined;
  private readonly needsOutcomes: boolean;

  constructor(
    private readonly filter: FrameFilter,
    private readonly frames: PagedList<Frame>,
    private readonly run: Run | undefined,
  ) {
    const query = filter.query.trim();
    this.query = query ? QUERIES[filter.by](query) : undefined;
    this.needsOutcomes =
      (filter.status !== 'all' && filter.status !== 'other') || (query !== '' && filter.by !== 'bytes');
  }

  get hasWork(): boolean {
    return this.scanned < (this.needsOutcomes ? (this.run?.outcomes.length ?? 0) : this.frames.length);
  }

  async step(): Promise<void> {
    const { run } = this;
    const [frames, outcomes] = await Promise.all([
      this.frames.page(this.scanned),
      this.needsOutcomes ? run?.outcomes.page(this.scanned) : undefined,
    ]);
    for (const until = performance.now() + SLICE_MS; performance.now() < until; this.scanned++) {
      const frame = frames.items[this.scanned - frames.start];
      const outcome = outcomes?.items[this.scanned - outcomes.start];
      if (!frame || (this.needsOutcomes && !outcome)) return;
      const reports = (): Report[] => (run && outcome ? run.runner.reports(outcome, frame) : []);
      if (this.hasStatus(frame, outcome) && (!this.query || this.query(frame, outcome, reports)))
        this.matches.push(this.scanned);
    }
  }

  private hasStatus(frame: Frame, outcome: Outcome | undefined): boolean {
    const { status } = this.filter;
    return status === 'all' || (status === 'other' ? frame.kind !== 'message' : statusOf(frame, outcome) === status);
  }
}
