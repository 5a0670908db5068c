import { activeRecordingId } from '../../../capture/recording/ids.ts';
import type { InputSettings } from '../../../capture/settings.ts';
import { isError } from '../../../model/diagnostic.ts';
import type { Outcome } from '../../../model/language.ts';
import type { Conversion, PlatformName } from '../../../model/platform.ts';
import type { Report } from '../../../model/report.ts';
import { type Converter, isOwnOutput } from '../../converter.ts';
import type { Job } from '../../job.ts';
import type { Feed } from '../feed.ts';
import type { Run } from '../run.ts';
import type { Session } from '../session.ts';

const MOST_FRAMES = 1024;
const MOST_CHARACTERS = 2 * 1024 * 1024;

/** How far publishing has come. The page holds it, so it outlasts an edit, a new run and a new worker. */
export interface OutboxCursor {
  translatorId: string;
  source: InputSettings['source'];
  /** What decides the frames' numbers. Absent until `next` has been found. */
  numbering?: string;
  next: number;
  /** The latest arrival that has been dealt with. It finds `next` again when the frames are numbered anew. */
  time: number;
  /** Where a single pass stops. */
  end?: number;
}

export interface OutboxBatch {
  messages: string[];
  /** One line for each frame that failed, in the translator or on its way to the platform. */
  failures: string[];
  cursor: OutboxCursor;
  /** Frames after the cursor. */
  waiting: number;
  /** Why they have to wait. */
  obstacle?: string;
}

interface Result {
  index: number;
  outcome: Outcome;
  reports: Report[];
}

function numberingOf(input: InputSettings): string {
  return JSON.stringify([activeRecordingId(input), input.framing, input.checksum, input.skipLines]);
}

/** `once` covers the frames that there are now, and `live` those that arrive from now on. */
export async function outboxStart(session: Session, mode: 'once' | 'live'): Promise<OutboxCursor> {
  const time = Date.now();
  if (mode === 'once') await session.caughtUp();
  const { id, input } = session.openJob.translator;
  const start = { translatorId: id, source: input.source, next: 0, time };
  return mode === 'live' ? start : { ...start, numbering: numberingOf(input), end: session.feed?.frames.length ?? 0 };
}

/** The cursor in the feed's own numbers, or undefined while it has no frame that is newer. */
async function locate(cursor: OutboxCursor, { input, frames }: Feed): Promise<OutboxCursor | undefined> {
  const numbering = numberingOf(input);
  if (cursor.numbering === numbering) return cursor;
  let next = frames.length;
  while (next > 0 && ((await frames.at(next - 1))?.time ?? 0) > cursor.time) next--;
  return ((await frames.at(next))?.time ?? 0) > cursor.time ? { ...cursor, numbering, next } : undefined;
}

/** Not that of an earlier script, which goes on while the one on screen does not load. */
function currentRun({ run, openJob }: Session): Run | undefined {
  return run?.runner.translator.source === openJob.translator.source ? run : undefined;
}

function obstacleOf(session: Session): string | undefined {
  const run = currentRun(session);
  if (!run) return session.diagnostics.some(isError) ? 'The script does not load.' : undefined;
  if (run.status === 'stopped') return 'The run has stopped, because the script timed out.';
  return run.status === 'paused' ? 'The run is paused.' : undefined;
}

/** A live batch never ends between frames of one millisecond, where `locate` could not find the place again. */
async function mayEndAt(index: number, { end }: OutboxCursor, { frames }: Run): Promise<boolean> {
  return end !== undefined || (await frames.at(index))?.time !== (await frames.at(index - 1))?.time;
}

async function resultsAfter(from: OutboxCursor, run: Run): Promise<{ results: Result[]; cursor: OutboxCursor }> {
  const cursor = { ...from };
  const results: Result[] = [];
  let end = Math.min(from.end ?? Number.POSITIVE_INFINITY, run.outcomes.length);
  while (end > from.next && !(await mayEndAt(end, from, run))) end--;
  for (let characters = 0; cursor.next < end; cursor.next++) {
    const isFull = cursor.next >= from.next + MOST_FRAMES || characters >= MOST_CHARACTERS;
    if (isFull && (await mayEndAt(cursor.next, from, run))) break;
    const [frame, outcome] = [await run.frames.at(cursor.next), await run.outcomes.at(cursor.next)];
    if (frame?.kind !== 'message' || !outcome) continue;
    cursor.time = Math.max(cursor.time, frame.time);
    if (outcome.status === 'skipped') continue;
    results.push({ index: cursor.next, outcome, reports: run.runner.reports(outcome, frame) });
    characters += outcome.status === 'ok' ? outcome.output.length : 0;
  }
  return { results, cursor };
}

/** Kept from batch to batch, since a target may count, as a table does its rows. */
const converters = new WeakMap<Session, { job: Job; shape: string; converter: Converter }>();

export function outboxEnd(session: Session): void {
  converters.get(session)?.converter.close();
  converters.delete(session);
}

/** A new one follows an edit, or a field that the preview would now give another type. */
async function converterFor(session: Session, platform: PlatformName): Promise<Converter> {
  const job = session.openJob;
  const { fields, devices } = session.survey();
  const shape = JSON.stringify([platform, devices, fields.map((field) => ({ ...field, count: 0 }))]);
  const kept = converters.get(session);
  if (kept?.job === job && kept.shape === shape) return kept.converter;
  outboxEnd(session);
  const converter = await session.converter(platform);
  converters.set(session, { job, shape, converter });
  return converter;
}

/** One for each result, or none where the platform gets the translator's own output. */
async function convert(session: Session, run: Run, results: Result[], platform: PlatformName): Promise<Conversion[]> {
  if (results.length === 0 || isOwnOutput(run.runner.kind, platform)) return [];
  const frames = results.map(({ reports }) => reports);
  return (await converterFor(session, platform)).convert(frames, `from ${results[0]?.index}`);
}

/** The next messages to publish. Only the answer moves the cursor on, so a question may be put again. */
export async function outbox(session: Session, from: OutboxCursor, platform: PlatformName): Promise<OutboxBatch> {
  const { feed, job } = session;
  const nothing = { messages: [], failures: [], cursor: from, waiting: 0 };
  if (!feed || job?.translator.id !== from.translatorId || feed.input.source !== from.source) {
    return { ...nothing, obstacle: 'Its translator and source are not on screen.' };
  }
  const [run, obstacle] = [currentRun(session), obstacleOf(session)];
  const located = await locate(from, feed);
  if (!located) return { ...nothing, obstacle };
  const waitingAfter = ({ next, end = feed.frames.length }: OutboxCursor): number => Math.max(0, end - next);
  const held = { ...nothing, waiting: waitingAfter(located), obstacle };
  if (obstacle || !run) return held;

  const { results, cursor } = await resultsAfter(located, run);
  const conversions = await convert(session, run, results, platform);
  // The converter was made from whichever job was open by then.
  if (session.job !== job) return held;
  const batch: OutboxBatch = { messages: [], failures: [], cursor, waiting: waitingAfter(cursor) };
  for (const [at, { index, outcome }] of results.entries()) {
    const conversion = conversions[at];
    const fault = outcome.status === 'ok' ? conversion?.diagnostics.find(isError) : outcome;
    if (fault) batch.failures.push(`Frame ${index + 1} failed: ${fault.message}`);
    else if (outcome.status === 'ok')
      for (const message of conversion?.messages ?? [outcome.output]) batch.messages.push(message);
  }
  return batch;
}
