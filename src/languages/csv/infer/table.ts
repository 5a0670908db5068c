import { InputError } from '../../../model/diagnostic.ts';
import { isMissingMarker } from '../fields.ts';
import { DELIMITERS, recordReader } from '../record.ts';

export interface Row {
  /** Counts from 1. */
  line: number;
  cells: string[];
}

export interface Table {
  delimiter: string;
  header?: string[];
  rows: Row[];
  /** The title, header and units lines before the first record. */
  skipLines: number;
  /** Lines after those that are neither empty nor a record. */
  strayLines: number[];
  /** Whether names stand above values, as they do in no log or protocol that merely has commas. */
  isEvident: boolean;
}

/** A number, a date or a time, however it is spelled. */
const VALUE = /^[+-]?[.,]?\d(?:[\d\s.,:/'+-]|[ETZ]|[AP]M|UTC|GMT)*$|^(?:true|false)$|\d:\d\d/i;

const FOOTER_LINES = 3;

const isValue = (cell = ''): boolean => VALUE.test(cell.trim());
const isText = (cell = ''): boolean => !isValue(cell) && !isMissingMarker(cell.trim());

function bestOf<T>(items: T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))];
}

/** The lines that have the most usual number of fields, which must be more than one. */
function fullRows(lines: string[], delimiter: string): Row[] {
  const read = recordReader(delimiter);
  const byWidth = new Map<number, Row[]>();
  for (const [index, text] of lines.entries()) {
    try {
      const cells = read(text).fields;
      if (cells.length < 2 || cells.every((cell) => cell.trim() === '')) continue;
      const rows = byWidth.get(cells.length) ?? [];
      rows.push({ line: index + 1, cells });
      byWidth.set(cells.length, rows);
    } catch (error) {
      // Quotes that do not fit only speak against this delimiter.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return bestOf([...byWidth.values()].reverse(), (rows) => rows.length) ?? [];
}

/** The index of the header among the rows, or -1, and that of the first record. */
function findStart(rows: Row[], holdsValues: number[]): [header: number, first: number] {
  if (holdsValues.length === 0) return [0, 1];
  const count = ({ cells }: Row, test: (cell?: string) => boolean): number =>
    holdsValues.filter((column) => test(cells[column])).length;
  // A padded title may hold a date or a number too, so look for the header above the first well-filled record.
  const filled = Math.max(...rows.map((row) => count(row, isValue)));
  const surelyData = rows.findIndex((row) => count(row, isValue) === filled && count(row, isText) === 0);
  const candidates = rows.slice(0, Math.max(0, surelyData)).filter((row) => count(row, isText) > count(row, isValue));
  const header = bestOf(candidates, ({ cells }) => new Set(cells.filter((cell) => cell.trim() !== '')).size);
  const at = header ? rows.indexOf(header) : -1;
  return [at, rows.findIndex((row, index) => index > at && count(row, isValue) >= Math.max(1, count(row, isText)))];
}

/** Throws an `InputError` if the lines are not a table. */
export function findTable(lines: string[]): Table {
  // On a tie the comma loses, since between other delimiters it is a decimal mark.
  const readings = DELIMITERS.map((delimiter) => ({ delimiter, rows: fullRows(lines, delimiter) }));
  const { delimiter, rows } = bestOf(readings, (reading) => reading.rows.length) as (typeof readings)[number];
  if (rows.length === 0) throw new InputError('No line has fields with commas, semicolons, tabs or bars between them.');

  const tail = rows.slice(rows.length >> 1);
  const holdsValues = [...(rows[0] as Row).cells.keys()].filter((column) => {
    const cells = tail.map((row) => row.cells[column]);
    return cells.some(isValue) && cells.filter(isValue).length >= cells.filter(isText).length;
  });
  const [header, first] = findStart(rows, holdsValues);
  const firstRecord = rows[first]?.line;
  if (firstRecord === undefined) throw new InputError('No record follows the header.');

  const isRecord = ({ cells }: Row): boolean =>
    holdsValues.some((column) => isValue(cells[column])) || !holdsValues.some((column) => isText(cells[column]));
  const records = rows.slice(first).filter(isRecord);
  const linesOf = (some: Row[]): Set<number> => new Set(some.map(({ line }) => line));
  const [fullLines, recordLines] = [linesOf(rows), linesOf(records)];
  const headerLine = rows[header]?.line;
  // Below a header, a ragged line with values is a broken record. It has to fail in sight, not pass for a title.
  const isBroken = (text: string, line: number): boolean =>
    line > (headerLine ?? line) && !fullLines.has(line) && text.split(delimiter).some(isValue);
  const skipLines = lines.findIndex((text, index) => index + 1 === firstRecord || isBroken(text, index + 1));
  const strayLines = lines.flatMap((text, index) =>
    index >= skipLines && !recordLines.has(index + 1) && text.replaceAll(delimiter, '').trim() !== '' ? index + 1 : [],
  );
  const isEvident = header !== -1 && holdsValues.length > 0 && strayLines.length <= FOOTER_LINES + records.length / 20;
  return { delimiter, header: rows[header]?.cells, rows: records, skipLines, strayLines, isEvident };
}
