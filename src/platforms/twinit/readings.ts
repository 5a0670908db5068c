import type { Diagnostic } from '../../model/diagnostic.ts';
import {
  describeJson,
  formatPath,
  isJsonObject,
  type Json,
  JsonNumber,
  type JsonObject,
  valueAt,
} from '../../model/json.ts';
import type { Report } from '../../model/report.ts';
import { parseTimestamp } from '../../model/time.ts';
import { error, warning } from '../common/remarks.ts';
import type { TwinitSettings } from './settings.ts';

export const UNIT_MS = { seconds: 1000, milliseconds: 1 } as const;

/** Turns reports into readings. The generated script does the same on Twinit, and a test holds the two together. */
export class ReadingMaker {
  private readonly names: Map<string, string | null>;

  constructor(private readonly settings: TwinitSettings) {
    this.names = new Map(settings.keys.map(({ key, name }) => [key, name]));
  }

  /** The objects that each become a reading. */
  itemsOf({ payload }: Report, diagnostics: Diagnostic[]): JsonObject[] {
    const { listPath } = this.settings;
    if (listPath.length === 0) return [payload];
    const list = valueAt(payload, listPath);
    if (Array.isArray(list)) return list.map((item) => (isJsonObject(item) ? item : new Map([['value', item]])));
    const field = formatPath(listPath);
    diagnostics.push(
      error('twinit-list', `${field} is to be a list of readings, but is ${describeJson(list)}.`, field),
    );
    return [];
  }

  readingsOf(report: Report, diagnostics: Diagnostic[]): JsonObject[] {
    if (report.form === 'reading') return [report.document];
    return this.itemsOf(report, diagnostics).map((item) =>
      this.valuesOf(item, diagnostics)
        .set('_ts', this.timeOf(item, diagnostics) ?? report.timeText)
        .set('_tsMetadata', new Map([['_sourceId', this.sourceIdOf(item, diagnostics) ?? report.device]])),
    );
  }

  private valuesOf(item: JsonObject, diagnostics: Diagnostic[]): JsonObject {
    const values: JsonObject = new Map();
    for (const [key, value] of item) {
      const chosen = this.names.get(key);
      if (chosen === null) continue;
      const wanted = chosen || key;
      let name = wanted;
      while (name === '_ts' || name === '_tsMetadata' || values.has(name)) name += '_';
      values.set(name, value);
      if (name === wanted) continue;
      diagnostics.push(warning('twinit-key', `A reading has its own ${wanted}, so ${key} is sent as ${name}.`, key));
    }
    return values;
  }

  private timeOf(item: JsonObject, diagnostics: Diagnostic[]): string | undefined {
    const { timePath, timeUnit } = this.settings;
    if (timePath.length === 0) return undefined;
    const value = valueAt(item, timePath);
    if (typeof value === 'string' && parseTimestamp(value) !== undefined) return value;
    const written = value instanceof JsonNumber ? new Date(Math.round(value.value * UNIT_MS[timeUnit])).toJSON() : '';
    if (written && parseTimestamp(written) !== undefined) return written;
    diagnostics.push(
      unusable(timePath, value, `no RFC 3339 time or Unix time in ${timeUnit}`, "_ts is the report's time"),
    );
    return undefined;
  }

  private sourceIdOf(item: JsonObject, diagnostics: Diagnostic[]): string | undefined {
    const { sourceIdPath } = this.settings;
    if (sourceIdPath.length === 0) return undefined;
    const value = valueAt(item, sourceIdPath);
    if (value && (typeof value === 'string' || value instanceof JsonNumber)) return String(value);
    diagnostics.push(unusable(sourceIdPath, value, 'no source id', "_sourceId is the report's device"));
    return undefined;
  }
}

function unusable(path: string[], value: Json | undefined, fault: string, result: string): Diagnostic {
  const field = formatPath(path);
  return warning(
    'twinit-fallback',
    `${field} ${value === undefined ? 'is missing' : `holds ${fault}`}, so ${result}.`,
    field,
  );
}
