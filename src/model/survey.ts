import { isJsonObject, type Json, JsonNumber, type JsonObject, stringifyJson } from './json.ts';
import type { Report } from './report.ts';

/** `long` is an integer outside 32 bits, and `huge` one outside 64. `real` was written with a fraction or exponent. */
export type ValueKind = 'null' | 'boolean' | 'integer' | 'long' | 'huge' | 'real' | 'string' | 'array' | 'object';

export interface FieldSummary {
  /** Keys from the payload down. Objects are entered, arrays and empty objects are not. */
  path: string[];
  kinds: ValueKind[];
  /** In how many reports it stood. */
  count: number;
  /** The length of its longest string, in UTF-16 code units. */
  longest: number;
  /** Whether it held an integer that a 64-bit float would round. */
  exceedsDouble: boolean;
  /** JSON text of its first value. */
  example: string;
}

/** What the payloads of a whole capture look like, so that a field gets one type throughout. */
export interface Survey {
  reports: number;
  fields: FieldSummary[];
  devices: string[];
}

/** Payloads that use data as keys, and fleets, must not make the survey grow with the capture. */
const MOST_ENTRIES = 2500;

export function kindOf(value: Json): ValueKind {
  if (value === null) return 'null';
  if (value instanceof JsonNumber) {
    if (!value.isInteger) return 'real';
    if (value.text.length < 10) return 'integer';
    const integer = BigInt(value.text);
    if (BigInt.asIntN(32, integer) === integer) return 'integer';
    return BigInt.asIntN(64, integer) === integer ? 'long' : 'huge';
  }
  if (typeof value === 'object') return Array.isArray(value) ? 'array' : 'object';
  return typeof value === 'string' ? 'string' : 'boolean';
}

interface Branch {
  path: string[];
  children: Map<string, Branch>;
  field?: FieldSummary;
}

export class Surveyor {
  private reports = 0;
  private branches = 0;
  private readonly root: Branch = { path: [], children: new Map() };
  private readonly fields: FieldSummary[] = [];
  private readonly devices = new Set<string>();

  add({ device, payload }: Pick<Report, 'device' | 'payload'>): void {
    this.reports++;
    if (this.devices.size < MOST_ENTRIES) this.devices.add(device);
    this.visit(payload, this.root);
  }

  survey(): Survey {
    return { reports: this.reports, fields: structuredClone(this.fields), devices: [...this.devices] };
  }

  private visit(object: JsonObject, parent: Branch): void {
    for (const [key, value] of object) {
      let branch = parent.children.get(key);
      if (!branch) {
        if (this.branches++ >= MOST_ENTRIES) continue;
        branch = { path: [...parent.path, key], children: new Map() };
        parent.children.set(key, branch);
      }
      if (isJsonObject(value) && value.size > 0) this.visit(value, branch);
      else this.record(value, branch);
    }
  }

  private record(value: Json, branch: Branch): void {
    if (!branch.field) {
      const example = stringifyJson(value);
      branch.field = { path: branch.path, kinds: [], count: 0, longest: 0, exceedsDouble: false, example };
      this.fields.push(branch.field);
    }
    const { field } = branch;
    const kind = kindOf(value);
    field.count++;
    if (!field.kinds.includes(kind)) field.kinds.push(kind);
    if (typeof value === 'string') field.longest = Math.max(field.longest, value.length);
    if (kind === 'long' || kind === 'huge') field.exceedsDouble ||= !Number.isSafeInteger((value as JsonNumber).value);
  }
}

export function surveyOf(reports: readonly Pick<Report, 'device' | 'payload'>[]): Survey {
  const surveyor = new Surveyor();
  for (const report of reports) surveyor.add(report);
  return surveyor.survey();
}
