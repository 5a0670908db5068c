import { isJsonObject, type Json, type JsonPath } from '../../model/json.ts';
import { tryParseJson } from '../../model/json-parser.ts';

const STEP = /(?:^|\.)([^.[\]]+)|\[(\d{1,5})\]|\[("(?:[^"\\]|\\.)*")\]|\['([^']*)'\]/gy;

/** Reads a field's name and the way into its JSON, such as `source_payload.rows[2]["PM2.5"]`. */
export function parseRecordPath(text: string): JsonPath | undefined {
  const source = text.trim();
  const path: (string | number)[] = [];
  let end = 0;
  for (const [whole, plain, index, quoted, singleQuoted] of source.matchAll(STEP)) {
    const key = plain ?? singleQuoted ?? (quoted ? tryParseJson(quoted) : Number(index));
    if (typeof key !== 'string' && typeof key !== 'number') return undefined;
    path.push(key);
    end += whole.length;
  }
  return end === source.length && typeof path[0] === 'string' ? path : undefined;
}

/** Undefined unless it is the id of a tag of that table. */
export function pathInTagId(id: string, table: string): JsonPath | undefined {
  return id.startsWith(`${table}:`) ? parseRecordPath(id.slice(table.length + 1)) : undefined;
}

export function isWithin(path: JsonPath, outer: JsonPath): boolean {
  return outer.length <= path.length && outer.every((step, index) => step === path[index]);
}

export function isSamePath(a: JsonPath, b: JsonPath): boolean {
  return a.length === b.length && isWithin(a, b);
}

/** Copies what it changes, since a report's payload is shared with the other targets. */
export function withValueAt(root: Json | undefined, [step, ...rest]: JsonPath, value: Json): Json {
  if (step === undefined) return value;
  if (typeof step === 'string') {
    const object = new Map(isJsonObject(root) ? root : undefined);
    return object.set(step, withValueAt(object.get(step), rest, value));
  }
  const items = Array.isArray(root) ? [...root] : [];
  while (items.length < step) items.push(null);
  items[step] = withValueAt(items[step], rest, value);
  return items;
}
