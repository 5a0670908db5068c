import { runTerminable } from '#sandbox-host';
import type { Frame } from '../../model/frame.ts';
import type { Outcome } from '../../model/language.ts';
import { Surveyor } from '../../model/survey.ts';
import { Findings } from '../findings.ts';
import { Overview } from '../plots/overview.ts';
import { Runner } from '../runner.ts';
import { outcomeCodec } from './codecs.ts';
import { PagedList } from './paged-list.ts';
import { SLICE_MS } from './turn.ts';
import type { LogLine, SessionState } from './types.ts';

/** These frames are named to the watchdog one by one, so that a script that hangs at once is caught at once. */
const WATCHED_FRAMES = 16;
const MOST_LOG_LINES = 500;
/** A frame that the run reaches within about this many is waited for, and not translated out of turn. */
const NEAR_FRAMES = 200;
/** A long run cannot end in its first slice anyway, and the preview waits for that slice. */
const FIRST_SLICE_MS = 3;
const MOST_EARLY_OUTCOMES = 2000;

function runWatched(runner: Runner, frame: Frame, index: number): Outcome {
  let outcome: Outcome | undefined;
  runTerminable(`frame ${index}`, () => {
    outcome = runner.run(frame);
  });
  return outcome ?? runner.terminated();
}

/** One version of a translator, working through a list of frames that may still be growing. */
export class Run {
  readonly outcomes = new PagedList(outcomeCodec);
  readonly counts = { ok: 0, skipped: 0, failed: 0 };
  readonly findings = new Findings();
  readonly surveyor = new Surveyor();
  readonly overview = new Overview();
  /** The latest lines. */
  readonly logs: LogLine[] = [];
  logCount = 0;
  paused = false;
  closed = false;
  private hungPage: number | undefined;
  /** A second copy of the script, for rows that are wanted before their turn. Null once a limit has been met. */
  private scout: Promise<Runner> | null | undefined;
  private readonly early = new Map<number, Outcome>();

  constructor(
    readonly runner: Runner,
    readonly frames: PagedList<Frame>,
  ) {
    this.log(runner.startup?.logs);
  }

  get status(): SessionState['run'] {
    if (this.outcomes.length >= this.frames.length) return 'done';
    return this.runner.stopped ? 'stopped' : this.paused ? 'paused' : 'running';
  }

  get hasWork(): boolean {
    return this.status === 'running';
  }

  /** Translates the next frames, for one slice of time. */
  async step(): Promise<void> {
    const { runner, outcomes } = this;
    if (runner.needsReload) await runner.reload();
    const { start, items } = await this.frames.page(outcomes.length);
    const until =
      performance.now() + (outcomes.length === 0 && this.frames.length > NEAR_FRAMES ? FIRST_SLICE_MS : SLICE_MS);
    const work = (translate: (frame: Frame) => Outcome, end: number): void => {
      for (
        let frame = items[outcomes.length - start];
        frame && outcomes.length < end;
        frame = items[outcomes.length - start]
      ) {
        if (this.closed || runner.needsReload || runner.stopped || performance.now() > until) return;
        this.record(frame, translate(frame));
      }
    };

    const pageEnd = start + items.length;
    work((frame) => runWatched(runner, frame, outcomes.length), this.hungPage === start ? pageEnd : WATCHED_FRAMES);
    if (this.hungPage === start || outcomes.length < WATCHED_FRAMES) return;
    // The watchdog knows only the page in which a worker hung, so that page is gone through frame by frame.
    if (!runTerminable(`page ${start}`, () => work((frame) => runner.run(frame), pageEnd))) this.hungPage = start;
  }

  /** The frame's outcome. One that the run is far from is found out of turn, and is provisional. */
  async outcomeOf(index: number, frame: Frame): Promise<{ outcome?: Outcome; provisional: boolean }> {
    if (index < this.outcomes.length) return { outcome: await this.outcomes.at(index), provisional: false };
    const isNear = index < this.outcomes.length + NEAR_FRAMES && !this.paused;
    if (isNear || this.scout === null || this.closed) return { provisional: false };

    this.scout ??= Runner.start(this.runner.translator, this.runner.context);
    const scout = await this.scout;
    if (this.scout === null || this.closed) return { provisional: false };
    const outcome = this.early.get(index) ?? runWatched(scout, frame, index);
    if (this.early.size >= MOST_EARLY_OUTCOMES) this.early.clear();
    this.early.set(index, outcome);
    if (outcome.status === 'failed' && outcome.limit) this.stopScouting();
    return { outcome, provisional: true };
  }

  close(): void {
    this.closed = true;
    this.runner.close();
    this.stopScouting();
  }

  private stopScouting(): void {
    this.scout?.then(
      (scout) => scout.close(),
      () => {},
    );
    this.scout = null;
  }

  private record(frame: Frame, outcome: Outcome): void {
    const index = this.outcomes.length;
    this.outcomes.push(outcome);
    if (frame.kind !== 'message') return;
    this.counts[outcome.status]++;
    this.findings.addOutcome(outcome, index);
    this.log(outcome.logs, index);
    const reports = this.runner.reports(outcome, frame);
    for (const report of reports) this.surveyor.add(report);
    this.overview.add(reports, index);
    if (outcome.status === 'failed' && outcome.limit === 'time') this.stopScouting();
  }

  private log(lines: string[] | undefined, frame?: number): void {
    if (!lines) return;
    this.logCount += lines.length;
    for (const text of lines) this.logs.push({ frame, text });
    if (this.logs.length > 1.5 * MOST_LOG_LINES) this.logs.splice(0, this.logs.length - MOST_LOG_LINES);
  }
}
