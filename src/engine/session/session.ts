import type { TranslatorContext } from '../../model/context.ts';
import { type Diagnostic, messageOf } from '../../model/diagnostic.ts';
import { LoadError } from '../../model/language.ts';
import type { PlatformName } from '../../model/platform.ts';
import { type Survey, surveyOf } from '../../model/survey.ts';
import { Converter, platformInput } from '../converter.ts';
import { analyze, contextOf, inputOf, type Job, withLoadProblems } from '../job.ts';
import { Runner } from '../runner.ts';
import { ChangeScan } from '../samples/changes.ts';
import { Feed } from './feed.ts';
import { FilterScan } from './filter.ts';
import { Run } from './run.ts';
import { nextTurn } from './turn.ts';
import type { FrameFilter, SessionState } from './types.ts';

/** While work goes on, the page hears of it this often. */
const PUBLISH_MS = 250;
/** After an edit, a long run holds back this long, so that the page's questions about what is in view do not queue behind it. */
const ANSWERING_MS = 40;

/** All that decides a run's results, besides the frames. */
function runKey(job: Job): string {
  const { id, type, source } = job.translator;
  return JSON.stringify([id, type, source, contextOf(job, 0)]);
}

function problemsOf(error: unknown): Diagnostic[] {
  return error instanceof LoadError ? error.diagnostics : [{ severity: 'error', message: messageOf(error) }];
}

/** Keeps frames, results and problems in step with the job that the user is editing. */
export class Session {
  /** The job that the state reflects. */
  job: Job | undefined;
  feed: Feed | undefined;
  run: Run | undefined;
  scan: FilterScan | undefined;
  diagnostics: Diagnostic[] = [];
  /** The selected frame, which checks and completion may look at. */
  sampleIndex = 0;
  private changes: ChangeScan | undefined;
  private wanted: Job | undefined;
  /** The last job that was taken up completely. */
  private adopted: Job | undefined;
  private readonly awaitingJob: (() => void)[] = [];
  private lastGood: Job | undefined;
  private loadProblems: Diagnostic[] = [];
  private filter: FrameFilter | undefined;
  private checksHeld = false;
  private checksDue = false;
  private working = false;
  /** Something happened while the loop was busy, so it must go round once more. */
  private hasNews = false;
  private lastPublished = 0;
  private publishTimer: ReturnType<typeof setTimeout> | undefined;
  private waiting: (() => void)[] = [];

  constructor(private readonly publish: (state: SessionState) => void) {}

  update(job: Job): void {
    this.wanted = job;
    void this.work();
  }

  setFilter(filter: FrameFilter | undefined): void {
    this.filter = filter;
    this.restartScan();
    this.lastPublished = 0;
    void this.work();
  }

  setPaused(paused: boolean): void {
    if (this.run) this.run.paused = paused;
    void this.work();
  }

  /** While they are held, results come without the problems that analysis finds. */
  setChecksHeld(held: boolean): void {
    this.checksHeld = held;
    void this.work();
  }

  /** Resolves once the latest job has been taken up, so that a question is never answered for an earlier one. */
  upToDate(): Promise<void> {
    return this.adopted === this.wanted ? Promise.resolve() : new Promise((resolve) => this.awaitingJob.push(resolve));
  }

  /** Resolves once the run has been through every frame that there is now, or cannot go on. */
  caughtUp(): Promise<void> {
    const reached = new Promise<void>((resolve) => this.waiting.push(resolve));
    void this.work();
    return reached;
  }

  get openJob(): Job {
    if (!this.job) throw new Error('No translator is open.');
    return this.job;
  }

  /** The script does not load, so the run is that of the last version that did. */
  get isStale(): boolean {
    return this.run !== undefined && this.loadProblems.length > 0;
  }

  /** For work beside the run: the job as last sent, and whether an edit has changed its results since. */
  newest(): { job: Job; isOutdated(): boolean } {
    const job = this.wanted ?? this.openJob;
    return { job, isOutdated: () => this.wanted !== job && runKey(this.wanted ?? job) !== runKey(job) };
  }

  /** Of the results so far. */
  survey(): Survey {
    return this.run?.surveyor.survey() ?? surveyOf([]);
  }

  /** The caller closes it. */
  async converter(platform: PlatformName): Promise<Converter> {
    return new Converter(
      platform,
      platformInput(platform, this.openJob.translator, await this.context(), this.survey()),
    );
  }

  async context(job = this.openJob): Promise<TranslatorContext> {
    const { feed } = this;
    const sample = (await feed?.frames.at(this.sampleIndex)) ?? (await feed?.frames.at(0));
    return contextOf(job, feed?.startTime ?? Date.now(), sample?.bytes);
  }

  close(): void {
    this.feed?.close();
    this.run?.close();
    this.cancelPublish();
  }

  private get hasWork(): boolean {
    return [this.run, this.scan, this.changes].some((worker) => worker?.hasWork);
  }

  /** No more news will come, so the last need not wait its turn. */
  private get isFinished(): boolean {
    return !this.hasWork && this.feed?.hasEnded === true;
  }

  /** The one loop that changes anything, so that no two steps overlap. */
  private async work(): Promise<void> {
    this.hasNews = true;
    if (this.working) return;
    this.working = true;
    do {
      this.hasNews = false;
      const isNewJob = this.wanted !== this.job;
      const asked = this.awaitingJob.splice(0);
      try {
        if (this.wanted && isNewJob) await this.adopt(this.wanted);
        if (this.checksDue && !this.checksHeld) await this.check(this.openJob);
        if (this.run?.hasWork) await this.run.step();
        if (this.scan?.hasWork) await this.scan.step();
        if (this.changes?.hasWork) await this.changes.step();
      } catch (error) {
        this.diagnostics = [...this.diagnostics, ...problemsOf(error)];
        if (this.run) this.run.paused = true;
        this.scan = undefined;
        this.changes = undefined;
      }
      this.adopted = this.job;
      if (this.adopted === this.wanted) asked.push(...this.awaitingJob.splice(0));
      for (const resolve of asked) resolve();
      if (this.isFinished) this.lastPublished = 0;
      this.publishSoon();
      if (!this.run?.hasWork && !this.feed?.reading && this.wanted === this.job)
        for (const resolve of this.waiting.splice(0)) resolve();
      await (isNewJob && this.run?.hasWork ? new Promise((resolve) => setTimeout(resolve, ANSWERING_MS)) : nextTurn());
    } while (this.hasNews || this.hasWork);
    this.working = false;
  }

  private async adopt(job: Job): Promise<void> {
    const before = this.job;
    this.job = job;
    // Nothing is published until the new job's first results are in.
    this.cancelPublish();
    this.lastPublished = 0;
    const isOther = before?.translator.id !== job.translator.id || before.translator.type !== job.translator.type;
    const hasNewInput = isOther || before.translator.input !== job.translator.input;
    if (isOther) this.lastGood = undefined;
    if (hasNewInput || !this.feed) {
      this.feed?.close();
      this.feed = new Feed(inputOf(job.translator), () => void this.work());
      this.replaceRun(undefined);
      await nextTurn();
    }

    const { feed } = this;
    const context = await this.context(job);
    if (hasNewInput || runKey(before) !== runKey(job)) {
      this.loadProblems = await this.start(job, feed, context);
      if (!this.run && this.lastGood) await this.start(this.lastGood, feed, await this.context(this.lastGood));
    }
    this.checksDue = true;
  }

  private async check(job: Job): Promise<void> {
    this.checksDue = false;
    const startup = this.loadProblems.length > 0 ? this.loadProblems : (this.run?.runner.startup?.diagnostics ?? []);
    this.diagnostics = withLoadProblems(await analyze(job, await this.context(job)), startup);
  }

  /** Gives the reasons why it did not start. */
  private async start(job: Job, feed: Feed, context: TranslatorContext): Promise<Diagnostic[]> {
    try {
      this.replaceRun(new Run(await Runner.start(job.translator, context), feed.frames));
      this.lastGood = job;
      return [];
    } catch (error) {
      return problemsOf(error);
    }
  }

  private replaceRun(run: Run | undefined): void {
    this.run?.close();
    this.changes = run && this.run && (this.changes?.next(run) ?? new ChangeScan(this.run, run));
    this.run = run;
    this.restartScan();
  }

  private restartScan(): void {
    this.scan = this.filter && this.feed && new FilterScan(this.filter, this.feed.frames, this.run);
  }

  private publishSoon(): void {
    const wait = this.lastPublished + PUBLISH_MS - performance.now();
    if (this.lastPublished === 0 || wait <= 0) this.publishNow();
    else this.publishTimer ??= setTimeout(() => this.publishNow(), wait);
  }

  private cancelPublish(): void {
    clearTimeout(this.publishTimer);
    this.publishTimer = undefined;
  }

  private publishNow(): void {
    this.cancelPublish();
    const { job, feed, run, scan } = this;
    if (!job || !feed) return;
    this.lastPublished = performance.now();
    this.publish({
      translatorId: job.translator.id,
      source: job.translator.source,
      input: feed.state,
      frames: feed.frames.length,
      translated: run?.outcomes.length ?? 0,
      counts: run?.counts ?? { ok: 0, skipped: 0, failed: 0 },
      run: run?.status ?? 'none',
      stale: this.isStale,
      diagnostics: this.diagnostics,
      findings: run?.findings.all ?? [],
      logCount: run?.logCount ?? 0,
      filtered: scan && { matches: scan.matches.length, scanned: scan.scanned },
      changes: this.changes?.state,
    });
  }
}
