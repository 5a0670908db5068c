import { spacedHex } from '../../capture/describe.ts';
import { fromHex } from '../../model/bytes.ts';
import type { Frame } from '../../model/frame.ts';
import { type Json, stringifyJson, valueAt } from '../../model/json.ts';
import type { Outcome } from '../../model/language.ts';
import type { PagedList } from './paged-list.ts';
import type { Run } from './run.ts';
import type { Row, RowStatus, RowWindow } from './types.ts';

const MOST_COLUMNS = 48;
const HEAD_BYTES = 64;
const MOST_CELL_LENGTH = 200;

export function statusOf(frame: Frame, outcome: Outcome | undefined): RowStatus {
  return frame.kind === 'message' ? (outcome?.status ?? 'pending') : frame.kind;
}

export function cellText(value: Json): string {
  return typeof value === 'string' ? value : stringifyJson(value);
}

/** The frames table's rows for some frames. */
export async function rowsOf(
  indices: number[],
  frames: PagedList<Frame>,
  run: Run | undefined,
): Promise<Omit<RowWindow, 'from'>> {
  const paths =
    run?.surveyor
      .survey()
      .fields.slice(0, MOST_COLUMNS)
      .map(({ path }) => path) ?? [];
  const isCommand = run?.runner.kind === 'command';
  const rows: Row[] = [];
  for (const index of indices) {
    const frame = await frames.at(index);
    if (!frame) break;
    const { outcome, provisional = false } = (await run?.outcomeOf(index, frame)) ?? {};
    const reports = run && outcome ? run.runner.reports(outcome, frame) : [];
    const cells = paths.map((path) => {
      const value = valueAt(reports[0]?.payload, path);
      return value === undefined ? undefined : cellText(value).slice(0, MOST_CELL_LENGTH);
    });
    const commandCells =
      isCommand && outcome?.status === 'ok'
        ? [spacedHex(fromHex(JSON.parse(outcome.output).hex).subarray(0, HEAD_BYTES))]
        : undefined;
    rows.push({
      index,
      time: frame.time,
      status: statusOf(frame, outcome),
      size: frame.bytes.length,
      head: frame.bytes.slice(0, HEAD_BYTES),
      topic: frame.origin?.topic,
      message: (outcome && outcome.status !== 'ok' ? outcome.message : frame.remark)?.slice(0, 2 * MOST_CELL_LENGTH),
      device: reports[0]?.device,
      reports: reports.length,
      cells: commandCells ?? cells,
      provisional,
    });
  }
  return { isCommand, columns: isCommand ? ['Result'] : paths.map((path) => path.join('.')), rows };
}
