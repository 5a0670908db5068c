import { InputError } from '../../model/diagnostic.ts';
import { countOf, decodeText } from '../../model/text.ts';
import { FIELD_READERS, isMissingMarker } from './fields.ts';
import type { Column, TypedColumn } from './infer/columns.ts';
import { type Answers, makePlan, type Plan, type Question, TIME_NAME } from './infer/plan.ts';
import { exceedsDouble, writeScript } from './infer/script.ts';
import { statesZone } from './infer/script-time.ts';
import { findTable } from './infer/table.ts';
import { SKIP } from './schema.ts';

export type { Answers };

export interface Proposal {
  /** The translator's type. */
  kind: 'csv' | 'javascript';
  source: string;
  delimiter: string;
  /** For the input's setting of that name. */
  skipLines: number;
  columnCount: number;
  /** What EdgeIQ's CSV translator cannot do with this file. Any of them makes the proposal a script. */
  obstacles: string[];
  /** What was assumed, for the user to check. */
  notes: string[];
}

/** `isEvident`: the text is surely a CSV file, so a translator can be offered unasked. */
export type Inference = (Proposal | Question) & { isEvident: boolean };

/** How much of a file is looked at. */
export const INFERENCE_BYTES = 64 * 1024;
const MOST_COLUMNS = 1000;

/** Proposes a translator from the start of a CSV file. Throws an `InputError` if that is not a table. */
export function inferTranslator(start: Uint8Array, answers: Answers = {}): Inference {
  const text = decodeText(start.subarray(0, INFERENCE_BYTES));
  if (text.includes('\0'))
    throw new InputError('This is not UTF-8 text. If it is UTF-16, save it again as "CSV UTF-8".');
  const lines = text.split(/\r\n|\r|\n/);
  if (start.length >= INFERENCE_BYTES) lines.pop();
  const table = findTable(lines);
  if ((table.rows[0]?.cells.length ?? 0) > MOST_COLUMNS) {
    throw new InputError(`The table is over the limit of ${countOf(MOST_COLUMNS, 'column')}.`);
  }
  const plan = makePlan(table, answers);
  if (plan.kind === 'question') return { ...plan, isEvident: table.isEvident };
  const obstacles = findObstacles(plan);
  const needsScript = obstacles.length > 0;
  return {
    kind: needsScript ? 'javascript' : 'csv',
    source: needsScript ? writeScript(plan) : writeOptions(plan),
    delimiter: table.delimiter,
    skipLines: table.skipLines,
    columnCount: plan.columns.length,
    isEvident: table.isEvident,
    obstacles,
    notes: findNotes(plan, needsScript),
  };
}

function writeOptions({ columns, device, time }: Plan): string {
  const timeField = time?.columns[0]?.index;
  const options = {
    mfr_id_field_num: device?.index,
    timestamp_field_num: timeField,
    timestamp_format: time && 'layout' in time ? time.layout : undefined,
    field_metadata: columns.map(({ index, name, type }) => ({
      name: index === timeField ? SKIP : name,
      type: type === 'string' ? undefined : type,
    })),
  };
  return `${JSON.stringify(options, null, 2)}\n`;
}

/** Each ends the sentence "EdgeIQ's CSV translator cannot …". */
function findObstacles({ columns, device, time }: Plan): string[] {
  const typed = columns.filter(({ type }) => type !== 'string');
  const example = (among: Column[], test: (cell: string, column: TypedColumn) => boolean): string | undefined => {
    for (const { index, name, cells } of among) {
      const cell = cells.find((text) => test(text, columns[index] as TypedColumn));
      if (cell !== undefined) return `such as "${cell}" in "${name}"`;
    }
    return undefined;
  };
  const isMissing = (cell: string): boolean => isMissingMarker(cell.trim());
  const isForeign = (cell: string, { type, decimalMark }: TypedColumn): boolean =>
    !isMissing(cell) && (FIELD_READERS[type](cell.trim()) === undefined || (decimalMark === ',' && cell.includes('.')));
  const missing = example(typed, isMissing);
  const foreign = example(typed, isForeign);
  const padded = example(
    [...typed, ...(time?.columns ?? []), ...(device ? [device] : [])],
    (cell) => cell !== cell.trim(),
  );
  return [
    !device && "work without a column that holds the device's name or unique id",
    missing && `leave out a missing value, ${missing}`,
    foreign && `read a decimal comma or grouped digits, ${foreign}`,
    padded && `remove the spaces around a value, ${padded}`,
    time?.columns.length === 2 && 'join a date and a time from two columns',
    time && 'unit' in time && 'read Unix time',
  ].filter((obstacle) => typeof obstacle === 'string');
}

function findNotes({ table, columns, device, time }: Plan, isScript: boolean): string[] {
  const { strayLines } = table;
  const unread = columns.find(({ name }) => TIME_NAME.test(name));
  const large = isScript ? columns.find(exceedsDouble) : undefined;
  const mixed = columns.flatMap(({ index, type, name, values }) => {
    const words = values.filter((value) => FIELD_READERS.float(value.replace(',', '.')) === undefined);
    const isMostlyNumbers = type === 'string' && index !== device?.index && words.length * 2 <= values.length;
    return isMostlyNumbers && words[0] ? `"${name}" stays text, because "${words[0]}" is not a number.` : [];
  });
  return [
    device ? `"${device.name}" names the device.` : "Reports go to the translator's data source id.",
    time && 'layout' in time && !statesZone(time.layout) && 'The times name no zone, and are read as UTC.',
    !time &&
      `${unread ? `"${unread.name}" does not hold dates in one known form` : 'No column holds dates'}, so each report gets its arrival time.`,
    ...mixed,
    large && `"${large.name}" is kept as text, because a JavaScript number would round it.`,
    columns.some(({ name }) => name.includes('\ufffd')) &&
      'The header is not UTF-8, so some names have a mark (\ufffd) to correct.',
    strayLines.length > 0 &&
      `${countOf(strayLines.length, 'line')} will fail, starting with line ${strayLines[0]}: a record is one line of ${countOf(columns.length, 'field')}.`,
  ].filter((note) => typeof note === 'string');
}
