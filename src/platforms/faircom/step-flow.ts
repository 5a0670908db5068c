import { type Diagnostic, InputError } from '../../model/diagnostic.ts';
import { formatPath, type JsonPath } from '../../model/json.ts';
import { JSON_COLUMN } from './columns.ts';
import { BUILT_IN_FIELDS, OPEN_FIELDS } from './names.ts';
import { isSamePath } from './record-path.ts';
import { type Trace, traceScript, type Write } from './script-trace.ts';
import { type Column, completed, PAYLOAD_FIELD } from './settings.ts';
import type { TableFlow } from './table-flow.ts';
import type { Change, ChangeAction, Mapping, PlannedStep, Tag } from './types.ts';

/** The fields that a step fills afresh, whose names no tag may be proposed. */
export function fieldsWrittenBy(step: PlannedStep): string[] {
  if (step.method === 'tableFieldsToJson') return step.mappings.map(({ path }) => String(path[0]));
  if (step.method !== 'javascript') return [];
  try {
    const fresh = ({ path, sources }: Write): boolean => !sources.some((source) => source[0] === path[0]);
    return traceScript(step.code, []).writes.flatMap((write) => (fresh(write) ? String(write.path[0]) : []));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Works out what one step does to the tags of its table. */
export class StepFlow {
  constructor(
    private readonly step: PlannedStep,
    private readonly flow: TableFlow,
    private readonly diagnostics: Diagnostic[],
  ) {}

  follow(target: TableFlow | undefined): void {
    const { step, flow } = this;
    if (step.method === 'javascript') {
      this.script();
      return;
    }
    const mappings = step.mappings.filter((mapping) => this.isSound(mapping));
    flow.enter({ ...step, mappings });
    for (const mapping of mappings) {
      flow.noteRead(step.method === 'tableFieldsToJson' ? [mapping.field] : mapping.path);
      if (step.method === 'tableFieldsToJson') this.toJson(mapping);
      else if (target) this.toOtherTable(mapping, target);
      else this.toField(mapping);
    }
  }

  private isSound({ path, field }: Mapping): boolean {
    const root = String(path[0]);
    const [read, written] = this.step.method === 'tableFieldsToJson' ? [field, root] : [root, field];
    const writesJson = this.step.method === 'tableFieldsToJson' && path.length > 1;
    const { type } = (writesJson && this.flow.columnOf(root)) || JSON_COLUMN;
    if (!BUILT_IN_FIELDS.includes(read) && !this.flow.columnOf(read)) {
      return this.refuse(`reads the field ${read}, which the table does not have at that point.`);
    }
    if (BUILT_IN_FIELDS.includes(written) && !OPEN_FIELDS.includes(written)) {
      return this.refuse(`writes ${written}, which FairCom fills itself.`);
    }
    return type === 'json' || type === 'variant' || this.refuse(`writes JSON into ${root}, which is a ${type} field.`);
  }

  private refuse(cause: string): false {
    this.diagnostics.push(stepProblem('error', this.flow.table.name, this.step.name, cause));
    return false;
  }

  private change(action: ChangeAction, from: JsonPath[], to: JsonPath | undefined, sources: Tag[] = []): Change {
    return {
      action,
      step: this.step.id,
      table: this.flow.table.id,
      from: from.map(formatPath),
      to: to && formatPath(to),
      sources: [...new Set(sources.map(({ id }) => id))],
    };
  }

  private columnAt(path: JsonPath): Column {
    const column = this.flow.tagAt(path)?.column ?? (path.length === 1 && this.flow.columnOf(String(path[0])));
    return column || JSON_COLUMN;
  }

  private toField({ path, field }: Mapping): void {
    this.duplicate('store', path, [field]);
  }

  private toJson({ path, field }: Mapping): void {
    this.duplicate('toJson', [field], path);
  }

  /** A whole tag stays itself in its second place. A part of one, or several together, make a new tag. */
  private duplicate(action: ChangeAction, from: JsonPath, to: JsonPath): void {
    const { flow } = this;
    const tag = flow.tagAt(from);
    if (tag && flow.tagAt(to) === tag && action === 'store') flow.cancelFill(tag);
    if (tag) {
      tag.changes.push(this.change(action, [from], to));
      flow.hold(to, tag);
    } else flow.write(to, this.columnAt(from), 'copied', this.change('copy', [from], to, flow.tagsAround(from)));
  }

  private toOtherTable({ path, field }: Mapping, target: TableFlow): void {
    const inner = field === PAYLOAD_FIELD ? this.flow.heldWithin(path).map((held) => held.path) : [path];
    for (const from of inner) {
      const to = [field, ...from.slice(path.length)];
      target.write(to, this.columnAt(from), 'copied', this.change('copy', [from], to, this.flow.tagsAround(from)));
    }
  }

  private script(): void {
    const { step, flow } = this;
    const places = [...flow.held.values()].map(({ path, tag }) => ({ path, type: tag.column.type }));
    let trace: Trace;
    try {
      trace = traceScript(step.code, places);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.refuse(`does not compile: ${error.message}`);
      return;
    }
    flow.enter(step);
    if (trace.doubt) {
      const cause = `may make or move tags that are not shown, because ${trace.doubt}. The rows are not affected.`;
      this.diagnostics.push(stepProblem('warning', flow.table.name, step.name, cause));
    }
    const isOurs = ({ path: [field] }: Write): boolean =>
      field === PAYLOAD_FIELD || !BUILT_IN_FIELDS.includes(String(field));
    this.apply(trace.writes.filter(isOurs), trace.vacated);
  }

  /** Every write reads the record as it was before the script, so all are resolved before any is made. */
  private apply(writes: Write[], vacated: Set<string>): void {
    const { flow } = this;
    for (const { path, from } of writes) if (!from || !flow.tagAt(from)) vacated.delete(formatPath(path));
    for (const source of writes.flatMap(({ sources }) => sources)) flow.noteRead(source);
    const left = new Map([...flow.held].filter(([place]) => vacated.has(place)));
    const resolved = writes.map((write) => {
      const original = write.from && flow.tagAt(write.from);
      const moved = write.from && left.delete(formatPath(write.from)) ? original : undefined;
      const sources = write.sources.flatMap((source) => flow.tagsAround(source));
      return { ...write, original, moved, tags: sources };
    });
    for (const place of vacated) flow.held.delete(place);
    for (const { path, tag } of left.values()) tag.changes.push(this.change('remove', [path], undefined));

    for (const { path, from = [], sources, type, original, moved, tags } of resolved) {
      if (moved) {
        const action = isSamePath(from.slice(0, -1), path.slice(0, -1)) ? 'rename' : 'move';
        moved.changes.push(this.change(action, [from], path));
        flow.hold(path, moved);
      } else if (original) flow.write(path, original.column, 'copied', this.change('copy', [from], path, tags));
      else flow.write(path, completed({ type }), 'calculated', this.change('calculate', sources, path, tags));
    }
  }
}

export function stepProblem(severity: Diagnostic['severity'], table: string, step: string, cause: string): Diagnostic {
  return { severity, code: 'faircom-step', message: `The step "${step}" of ${table} ${cause}` };
}
