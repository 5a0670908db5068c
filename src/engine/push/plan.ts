import { type Diagnostic, isError } from '../../model/diagnostic.ts';
import type { ExportRequest, PlatformExport } from '../../model/platform.ts';
import { warning } from '../../platforms/common/remarks.ts';
import { partOf, REPORTS } from '../../platforms/edgeiq/api/look.ts';
import { uploadOf } from '../../platforms/everysense/api/index.ts';
import type { EverySenseDetail } from '../../platforms/everysense/types.ts';
import type { Inspection } from '../session/types.ts';

/** What there is to push, and what to know about it. */
export type PushPlan = Pick<PlatformExport, 'requests' | 'diagnostics'>;

/** Notes for those who send an export's files themselves. */
const BY_HAND = ['by-hand', 'faircom-token', 'faircom-unconfirmed'];

export function exportPlan({ requests, diagnostics }: PushPlan): PushPlan {
  return { requests, diagnostics: diagnostics.filter(({ code = '' }) => !BY_HAND.includes(code)) };
}

/** A command is found again by its name, so of the samples that share one, only the first is pushed. */
export function edgeIqPlan(exported: PushPlan): PushPlan {
  const { requests, diagnostics } = exportPlan(exported);
  const parts = requests.map(partOf);
  const distinct = requests.filter((_, at) => parts.indexOf(parts[at] as string) === at);
  if (distinct.length < requests.length) {
    diagnostics.push(warning('same-name', 'Some sample commands share a name. Only the first of each is pushed.'));
  }
  return { requests: distinct, diagnostics };
}

function framePlan(
  { index, outcome, preview }: Inspection,
  noun: string,
  made: Omit<ExportRequest, 'title'>[],
): PushPlan {
  const diagnostics: Diagnostic[] = [...preview.diagnostics];
  if (outcome?.status !== 'ok' || made.length === 0) {
    diagnostics.push({ severity: 'error', message: `The selected frame gives no ${noun}. Select one that does.` });
  }
  const requests = made.map((request, at) => ({
    ...request,
    title: `Post ${made.length > 1 ? `${noun} ${at + 1}` : `the ${noun}`} of frame ${index + 1}`,
  }));
  return { requests: diagnostics.some(isError) ? [] : requests, diagnostics };
}

/** From the selected frame's EdgeIQ preview. */
export function reportPlan(inspection: Inspection): PushPlan {
  const made = inspection.preview.messages.map((body) => ({ method: 'POST' as const, path: REPORTS, body }));
  return framePlan(inspection, 'report', made);
}

/** From the selected frame's EverySense preview. */
export function uploadPlan(inspection: Inspection): PushPlan {
  const { records = [] } = (inspection.preview.detail as EverySenseDetail | undefined) ?? {};
  return framePlan(
    inspection,
    'record',
    records.flatMap((record) => uploadOf(record) ?? []),
  );
}
