import type { Suggestion } from '../../capture/suggest/index.ts';
import type { Assistant } from '../../model/assistant.ts';
import type { Gateway } from '../../model/context.ts';
import { InputError, messageOf } from '../../model/diagnostic.ts';
import type { PlatformExport, PlatformImport, PlatformName } from '../../model/platform.ts';
import type { Report } from '../../model/report.ts';
import { type Survey, surveyOf } from '../../model/survey.ts';
import { decodeText } from '../../model/text.ts';
import type { PlatformSettings } from '../../project/schema.ts';
import { ASSISTANTS } from '../assistants.ts';
import { Converter, isOwnOutput, platformInput } from '../converter.ts';
import { exportTo, exportTranslatorList, MOST_EXPORTED_COMMANDS } from '../export.ts';
import { FAILED_FRAME } from '../findings.ts';
import type { Job } from '../job.ts';
import { loadPlatform } from '../platforms.ts';
import type { ResultsFile } from './results-file.ts';
import { rowsOf } from './rows.ts';
import type { Session } from './session.ts';
import type { Inspection, LogLine, Preview, RowWindow } from './types.ts';

export type AssistantAnswer<Question extends keyof Assistant> = ReturnType<NonNullable<Assistant[Question]>>;

/** What the page can ask about a session. Nothing here changes its results. */
export class Queries {
  constructor(private readonly session: Session) {}

  /** Positions count among the frames that pass the filter. */
  async rows(from: number, count: number): Promise<RowWindow> {
    const { feed, run, scan } = this.session;
    const indices = scan?.matches.slice(from, from + count) ?? Array.from({ length: count }, (_, at) => from + at);
    return { from, ...(feed ? await rowsOf(indices, feed.frames, run) : { columns: [], rows: [] }) };
  }

  /** The position of the first frame that passes the filter, from this one on. */
  positionOf(index: number): number {
    return this.session.scan?.matches.findIndex((match) => match >= index) ?? index;
  }

  /** The frame that many rows further on, within the table. */
  neighbourOf(index: number, step: number): number {
    const { scan, feed } = this.session;
    const count = scan?.matches.length ?? feed?.frames.length ?? 0;
    const found = this.positionOf(index);
    const isBetweenRows = scan !== undefined && scan.matches[found] !== index;
    const position = (found === -1 ? count : found) + step - (isBetweenRows && step > 0 ? 1 : 0);
    const within = Math.max(0, Math.min(count - 1, position));
    return scan ? (scan.matches[within] ?? index) : within;
  }

  async inspect(index: number, platform: PlatformName): Promise<Inspection> {
    const { feed, run } = this.session;
    const translatorId = this.job.translator.id;
    this.session.sampleIndex = index;
    const frame = await feed?.frames.at(index);
    const { outcome, provisional = false } = (frame && (await run?.outcomeOf(index, frame))) ?? {};
    const reports = run && frame && outcome ? run.runner.reports(outcome, frame) : [];
    const preview = await this.preview(platform, reports, index);
    // The bytes are a view of a whole page, all of which would be copied to the page.
    return {
      translatorId,
      index,
      frame: frame && { ...frame, bytes: frame.bytes.slice() },
      outcome,
      provisional,
      preview,
    };
  }

  async suggest(): Promise<Suggestion[]> {
    return (await import('../../capture/suggest/source.ts')).suggestFor(this.job.translator.input);
  }

  logs(): LogLine[] {
    return this.session.run?.logs ?? [];
  }

  async assist<Question extends keyof Assistant>(
    question: Question,
    source: string,
    offset: number,
  ): Promise<AssistantAnswer<Question> | undefined> {
    const { job } = this;
    const assistant = await ASSISTANTS[job.translator.type]?.();
    return assistant?.[question]?.({
      source,
      offset,
      context: await this.session.context(job),
    }) as AssistantAnswer<Question>;
  }

  async export(platform: PlatformName): Promise<PlatformExport> {
    await this.session.caughtUp();
    const { job } = this;
    const { feed, run, diagnostics } = this.session;
    const found = run?.findings.all.filter(({ code }) => code !== FAILED_FRAME) ?? [];
    const commands = run?.runner.kind === 'command' ? ((await feed?.frames.page(0))?.items ?? []) : [];
    return exportTo(platform, {
      translator: job.translator,
      context: await this.session.context(job),
      survey: this.survey(),
      diagnostics: [...diagnostics, ...found],
      traffic: {
        commands: commands.slice(0, MOST_EXPORTED_COMMANDS).map(({ bytes }) => decodeText(bytes)),
        arrivesAsMessages: feed?.arrivesAsMessages ?? false,
      },
    });
  }

  exportList(jobs: readonly Job[]): Promise<PlatformExport> {
    return exportTranslatorList(jobs);
  }

  async gatewayCheckSource(): Promise<string> {
    return (await import('../../languages/anko/checks/gateway-check.ts')).GATEWAY_CHECK_SOURCE;
  }

  async readGatewayCheck(report: string): Promise<{ gateway: Gateway; surprises: string[] }> {
    const { readGatewayCheck, gatewaySurprises } = await import('../../languages/anko/checks/gateway-check.ts');
    return { gateway: readGatewayCheck(report), surprises: gatewaySurprises(report) };
  }

  /** Undefined if the text is not the platform's. Throws if it is, but cannot be read. */
  async importSettings<Name extends PlatformName>(
    name: Name,
    text: string,
  ): Promise<PlatformImport<PlatformSettings[Name]> | undefined> {
    return (await loadPlatform(name)).import?.(text, this.job.translator.platforms[name]);
  }

  /** Every result so far: as CSV, or as NDJSON of what a platform gets. */
  async results(format: 'csv' | PlatformName): Promise<ResultsFile> {
    const { writeCsv, writeNdjson } = await import('./results-file.ts');
    await this.session.caughtUp();
    const { run } = this.session;
    if (!run) throw new InputError('The script does not load, so there are no results.');
    if (format === 'csv') return writeCsv(run);
    if (isOwnOutput(run.runner.kind, format)) return writeNdjson(run);
    const converter = await this.converter(format, this.survey());
    return writeNdjson(run, converter).finally(() => converter.close());
  }

  private get job(): Job {
    if (!this.session.job) throw new Error('No translator is open.');
    return this.session.job;
  }

  private survey(): Survey {
    return this.session.run?.surveyor.survey() ?? surveyOf([]);
  }

  private async converter(platform: PlatformName, survey: Survey): Promise<Converter> {
    const { job } = this;
    return new Converter(platform, platformInput(platform, job.translator, await this.session.context(job), survey));
  }

  private async preview(platform: PlatformName, reports: Report[], index: number): Promise<Preview> {
    const converter = await this.converter(platform, this.survey());
    try {
      const [conversion] = await converter.convert([reports], `frame ${index}`);
      // The mapping must stay in reach when a step of it hangs.
      const detail = conversion?.detail ?? (await converter.convert([[]], 'no frame'))[0]?.detail;
      return {
        platform,
        messages: conversion?.messages ?? [],
        diagnostics: conversion?.diagnostics ?? [],
        detail: detail?.(),
      };
    } catch (error) {
      return { platform, messages: [], diagnostics: [{ severity: 'error', message: messageOf(error) }] };
    } finally {
      converter.close();
    }
  }
}
