import type { Diagnostic } from '../../model/diagnostic.ts';
import type { FieldSummary, Survey } from '../../model/survey.ts';
import { countOf } from '../../model/text.ts';
import { fieldKey, fieldLabel } from '../common/fields.ts';
import { error } from '../common/remarks.ts';
import { isPath, PATH_RULE, PathSet, spellsPath } from './paths.ts';
import type { FieldOverride } from './settings.ts';
import type { MappedField } from './types.ts';
import { proposeType } from './typing.ts';

const MOST_MAPPINGS = 1024;

/** The interface's mappings: the user's choices first, then proposals for the other fields of the survey. */
export class Mapping {
  readonly fields: MappedField[];
  /** Paths that the user chose and that no interface can have. */
  readonly problems: Diagnostic[] = [];
  private readonly paths = new PathSet();
  private readonly overrides: Map<string, FieldOverride>;
  private readonly byKey: Map<string, MappedField>;

  constructor(overrides: readonly FieldOverride[], survey: Survey) {
    this.overrides = new Map(overrides.map((override) => [fieldKey(override.field), override]));
    const summaries = new Map<string, Pick<FieldSummary, 'path' | 'kinds' | 'exceedsDouble'>>();
    for (const summary of survey.fields) {
      if (summary.kinds.some((kind) => kind !== 'null')) summaries.set(fieldKey(summary.path), summary);
    }
    for (const [key, { field, type }] of this.overrides) {
      if (type && !summaries.has(key)) summaries.set(key, { path: field, kinds: [], exceedsDouble: false });
    }

    // Chosen paths go first, then keys that are paths already, so that PM2.5 never displaces PM2_5.
    const paths = new Map<string, string>();
    for (const [key, override] of this.overrides) {
      if (override.path !== undefined) paths.set(key, this.reserve(override, override.path));
    }
    for (const [key, { path: field }] of summaries) {
      const own = `/${field.join('/')}`;
      if (!paths.has(key) && spellsPath(field) && this.paths.add(own)) paths.set(key, own);
    }
    this.byKey = new Map();
    for (const [key, summary] of summaries) {
      this.byKey.set(key, this.map(summary.path, proposeType(summary), paths.get(key)));
    }
    this.fields = [...this.byKey.values()];
  }

  find(field: readonly string[]): MappedField | undefined {
    return this.byKey.get(fieldKey(field));
  }

  /** Also maps a field that turns up after the survey. That one does not join `fields`. */
  map(field: string[], proposedType: MappedField['type'], path?: string): MappedField {
    const override = this.choiceFor(field);
    return {
      field,
      label: fieldLabel(field),
      path: path ?? override?.path ?? this.paths.propose(field),
      type: override?.type ?? proposedType,
      proposedType,
      skip: override?.skip ?? false,
    };
  }

  choiceFor(field: readonly string[]): FieldOverride | undefined {
    return this.overrides.get(fieldKey(field));
  }

  /** Says so if the fields are more than one interface can hold. */
  describeExcess(): string | undefined {
    const count = this.fields.filter(({ skip }) => !skip).length;
    if (count <= MOST_MAPPINGS) return undefined;
    return `The payloads have ${countOf(count, 'field')}, but an interface holds ${countOf(MOST_MAPPINGS, 'mapping')}. Leave some out.`;
  }

  private reserve({ field, skip }: FieldOverride, path: string): string {
    if (skip) return path;
    const subject = `The path "${path}" of ${fieldLabel(field)}`;
    if (!isPath(path)) {
      this.problems.push(error('bad_path', `${subject} is not valid. ${PATH_RULE}`));
    } else if (!this.paths.add(path)) {
      this.problems.push(error('bad_path', `${subject} equals or begins another, letter case aside.`));
    }
    return path;
  }
}
