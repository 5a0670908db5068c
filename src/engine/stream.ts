import { runTerminable } from '#sandbox-host';
import { type Diagnostic, isError } from '../model/diagnostic.ts';
import type { Frame } from '../model/frame.ts';
import type { Outcome } from '../model/language.ts';
import { PLATFORMS, type PlatformName } from '../model/platform.ts';
import type { Report } from '../model/report.ts';
import { surveyOf } from '../model/survey.ts';
import type { Translator } from '../project/schema.ts';
import { Converter, isOwnOutput, platformInput } from './converter.ts';
import type { Runner } from './runner.ts';

export interface FrameResult {
  frame: Frame;
  outcome: Outcome;
}

/** A frame's result, with what the platform gets for it. */
export interface Delivery extends FrameResult {
  messages: string[];
  platformDiagnostics?: Diagnostic[];
}

const SLICE_MS = 100;
const SLICE_FRAMES = 4096;
/** A stream cannot be surveyed to its end before anything is printed. */
const SURVEYED_REPORTS = 1000;
const MOST_HELD_FRAMES = 100_000;

/** Translates frames as they come, holding none. It ends early if the runner stops. */
export async function* translateStream(runner: Runner, batches: AsyncIterable<Frame[]>): AsyncGenerator<FrameResult[]> {
  for await (const frames of batches) {
    for (let next = 0; next < frames.length; ) {
      if (runner.needsReload) await runner.reload();
      const results: FrameResult[] = [];
      const finished = runTerminable('frames', () => {
        const until = performance.now() + SLICE_MS;
        for (let frame = frames[next]; frame; frame = frames[next]) {
          results.push({ frame, outcome: runner.run(frame) });
          next++;
          if (runner.needsReload || runner.stopped || results.length >= SLICE_FRAMES || performance.now() > until)
            return;
        }
      });
      const hung = finished ? undefined : frames[next++];
      if (hung) results.push({ frame: hung, outcome: runner.terminated() });
      yield results;
      if (runner.stopped) return;
    }
  }
}

/** Takes results to a platform. */
export async function* deliverStream(
  runner: Runner,
  translator: Translator,
  platform: PlatformName,
  batches: AsyncIterable<FrameResult[]>,
): AsyncGenerator<Delivery[]> {
  if (isOwnOutput(runner.kind, platform)) {
    for await (const results of batches) {
      yield results.map(({ frame, outcome }) => ({
        frame,
        outcome,
        messages: outcome.status === 'ok' ? [outcome.output] : [],
      }));
    }
    return;
  }

  let converter: Converter | undefined;
  let held: (FrameResult & { reports: Report[] })[] = [];
  let heldReports = 0;
  const release = async (): Promise<Delivery[]> => {
    const results = held;
    held = [];
    const translated = results.filter(({ outcome }) => outcome.status === 'ok').map(({ reports }) => reports);
    converter ??= new Converter(
      platform,
      platformInput(platform, translator, runner.context, surveyOf(translated.flat().slice(0, SURVEYED_REPORTS))),
    );
    const conversions = (await converter.convert(translated, 'frames')).values();
    return results.map(({ frame, outcome }) => {
      const { messages = [], diagnostics } = (outcome.status === 'ok' && conversions.next().value) || {};
      return { frame, outcome, messages: diagnostics?.some(isError) ? [] : messages, platformDiagnostics: diagnostics };
    });
  };

  const waitsForSurvey = PLATFORMS[platform].typesFields;
  for await (const results of batches) {
    for (const { frame, outcome } of results) {
      const reports = runner.reports(outcome, frame);
      held.push({ frame, outcome, reports });
      heldReports += reports.length;
    }
    if (converter || !waitsForSurvey || heldReports >= SURVEYED_REPORTS || held.length >= MOST_HELD_FRAMES)
      yield release();
  }
  yield release();
  converter?.close();
}
