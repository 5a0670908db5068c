import { messageOf } from '../../../model/diagnostic.ts';
import type { PlatformName } from '../../../model/platform.ts';
import type { Report } from '../../../model/report.ts';
import type { Session } from '../session.ts';
import type { Inspection, Preview } from '../types.ts';

async function previewOf(session: Session, platform: PlatformName, reports: Report[], index: number): Promise<Preview> {
  const converter = await session.converter(platform);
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

export async function inspect(session: Session, index: number, platform: PlatformName): Promise<Inspection> {
  const { feed, run } = session;
  const translatorId = session.openJob.translator.id;
  session.sampleIndex = index;
  const frame = await feed?.frames.at(index);
  const { outcome, provisional = false } = (frame && (await run?.outcomeOf(index, frame))) ?? {};
  const reports = run && frame && outcome ? run.runner.reports(outcome, frame) : [];
  const preview = await previewOf(session, platform, reports, index);
  // The bytes are a view of a whole page, all of which would be copied along with them.
  return {
    translatorId,
    index,
    frame: frame && { ...frame, bytes: frame.bytes.slice() },
    outcome,
    provisional,
    preview,
  };
}
