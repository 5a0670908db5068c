import { isJsonObject, type Json, type JsonObject } from '../../model/json.ts';

/** Payloads that use data as keys, and large fleets, must not make a target grow with the stream. */
export const MOST_REMEMBERED = 10_000;

/** A payload field's path as one string, for use as a map's key. */
export function fieldKey(path: readonly string[]): string {
  return JSON.stringify(path);
}

/** A payload field's path as people write it. */
export function fieldLabel(path: readonly string[]): string {
  return path.join('.');
}

interface Branch<Entry> {
  path: string[];
  children: Map<string, Branch<Entry>>;
  entry?: Entry;
}

/** Flattens payloads as the survey does, and keeps what a platform has prepared for each field. */
export class FieldTable<Entry> {
  private readonly root: Branch<Entry> = { path: [], children: new Map() };
  private branches = 0;

  /** `prepare` is called when a field is first met, whether or not the survey saw it. */
  constructor(private readonly prepare: (path: string[]) => Entry) {}

  /** Objects are entered, arrays and empty objects are not. */
  forEach(payload: JsonObject, visit: (entry: Entry, value: Json) => void): void {
    this.walk(payload, this.root, visit);
  }

  private walk(object: JsonObject, parent: Branch<Entry>, visit: (entry: Entry, value: Json) => void): void {
    for (const [key, value] of object) {
      let branch = parent.children.get(key);
      if (!branch) {
        branch = { path: [...parent.path, key], children: new Map() };
        if (this.branches++ < MOST_REMEMBERED) parent.children.set(key, branch);
      }
      if (isJsonObject(value) && value.size > 0) {
        this.walk(value, branch, visit);
      } else {
        branch.entry ??= this.prepare(branch.path);
        visit(branch.entry, value);
      }
    }
  }
}
