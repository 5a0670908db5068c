import { parseJson } from '../../model/json-parser.ts';
import type { Outcome } from '../../model/language.ts';
import type { Run } from '../session/run.ts';
import { SLICE_MS } from '../session/turn.ts';
import { diffJson, fieldNameAt } from './diff.ts';

export interface ChangeCount {
  name: string;
  frames: number;
  firstFrame: number;
}

/** How an edit changed the results. */
export interface Changes {
  /** How many frames have been compared so far, and how many both versions of the script are to cover. */
  compared: number;
  total: number;
  changed: number;
  fields: ChangeCount[];
  /** Frames whose status or failure is another now, such as "now failed". */
  statuses: ChangeCount[];
}

const MOST_FIELDS = 50;
/** A version that is edited again sooner than this was only a step on the way. */
const SETTLE_MS = 2500;
/** So many frames are compared at once. The rest waits until the run is through. */
const EAGER_FRAMES = 2048;

function count(counts: Map<string, ChangeCount>, name: string, frame: number): void {
  const known = counts.get(name);
  if (known) known.frames++;
  else if (counts.size < MOST_FIELDS) counts.set(name, { name, frames: 1, firstFrame: frame });
}

/** Compares a run with an earlier one over the same frames, a slice at a time. */
export class ChangeScan {
  private readonly started = Date.now();
  private compared = 0;
  private changed = 0;
  private readonly fields = new Map<string, ChangeCount>();
  private readonly statuses = new Map<string, ChangeCount>();

  constructor(
    private readonly baseline: Run,
    private readonly run: Run,
  ) {}

  /** For the version that follows this one. Keystrokes in one go count as one edit, and so does a broken spell. */
  next(run: Run): ChangeScan {
    const { counts, outcomes } = this.run;
    const isSettled = Date.now() - this.started >= SETTLE_MS && outcomes.length >= this.baseline.outcomes.length;
    const isUsable = counts.ok > 0 || this.baseline.counts.ok === 0;
    return new ChangeScan(isSettled && isUsable ? this.run : this.baseline, run);
  }

  get hasWork(): boolean {
    const isBehind = this.compared < Math.min(this.baseline.outcomes.length, this.run.outcomes.length);
    return isBehind && (this.compared < EAGER_FRAMES || !this.run.hasWork);
  }

  get state(): Changes {
    const { compared, changed } = this;
    const total = this.baseline.outcomes.length;
    return { compared, total, changed, fields: [...this.fields.values()], statuses: [...this.statuses.values()] };
  }

  async step(): Promise<void> {
    const [earlier, later] = await Promise.all([
      this.baseline.outcomes.page(this.compared),
      this.run.outcomes.page(this.compared),
    ]);
    for (const until = performance.now() + SLICE_MS; performance.now() < until; this.compared++) {
      const before = earlier.items[this.compared - earlier.start];
      const after = later.items[this.compared - later.start];
      if (!before || !after) return;
      if (this.note(before, after)) this.changed++;
    }
  }

  /** True if they differ. */
  private note(before: Outcome, after: Outcome): boolean {
    if (before.status === 'ok' && after.status === 'ok') {
      if (before.output === after.output) return false;
      const differences = diffJson(parseJson(before.output), parseJson(after.output));
      for (const name of new Set(differences.map(({ path }) => fieldNameAt(path))))
        count(this.fields, name, this.compared);
      return differences.length > 0;
    }
    const failsOtherwise = before.status === 'failed' && after.status === 'failed' && before.message !== after.message;
    if (before.status === after.status && !failsOtherwise) return false;
    count(this.statuses, failsOtherwise ? 'another failure' : `now ${after.status}`, this.compared);
    return true;
  }
}
