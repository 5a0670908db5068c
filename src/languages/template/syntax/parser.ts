import type { Range } from '../../../model/diagnostic.ts';
import type { Branch, Control, Definition, Name, Pipeline, Statement, Template } from './ast.ts';
import { MOST_NESTING, TagReader } from './pipeline.ts';
import { scan, type Tag, TemplateSyntaxError } from './scanner.ts';

const MOST_ERRORS = 50;

/** A block whose `{{end}}` has not come yet. */
interface OpenBlock {
  tag: Tag;
  control?: Control;
  definition?: Definition;
  /** What to go back to at its end. */
  outer: { body: Statement[]; variables: string[]; variableCount: number };
}

/** Never throws. Each tag is read alone, so one fault does not hide the next. */
export function parse(source: string): Template {
  return new Parser(source).template();
}

function isBlank(body: Statement[]): boolean {
  return body.every((statement) => statement.kind === 'text' && statement.text.trim() === '');
}

class Parser {
  readonly reassigned = new Set<string>();
  variables = ['$'];
  private body: Statement[] = [];
  private readonly open: OpenBlock[] = [];
  private readonly definitions = new Map<string, Definition>();
  private readonly errors: Template['errors'] = [];

  constructor(readonly source: string) {}

  template(): Template {
    const { source, body, definitions, reassigned, errors } = this;
    const template = { source, body, definitions, reassigned, errors };
    for (const piece of scan(source)) {
      if (piece.kind === 'text') this.body.push(piece);
      else this.readTag(piece);
      if (this.open.length > MOST_NESTING) {
        this.report(new TemplateSyntaxError(`Blocks nest deeper than the limit of ${MOST_NESTING}.`, piece));
      }
      if (this.open.length > MOST_NESTING || errors.length === MOST_ERRORS) return template;
    }
    const edits = [{ from: source.length, to: source.length, insert: '{{end}}' }];
    for (const { tag } of this.open.toReversed()) {
      const message = `This ${tag.tokens[0]?.text} has no {{end}}.`;
      this.report(new TemplateSyntaxError(message, tag, [{ title: 'Add {{end}} at the end', edits }]));
      this.end(tag);
    }
    return template;
  }

  private report({ message, range: { from, to }, fixes }: TemplateSyntaxError): void {
    if (this.errors.length >= MOST_ERRORS) return;
    this.errors.push({ severity: 'error', code: 'syntax', message, range: { from, to }, fixes });
  }

  private readTag(tag: Tag): void {
    let { fault } = tag;
    try {
      this.statement(tag, new TagReader(tag, this));
    } catch (error) {
      if (!(error instanceof TemplateSyntaxError)) throw error;
      fault ??= error;
    }
    if (fault) this.report(fault);
  }

  /** Builds the tree's shape before it reads any pipeline, so that blocks still match after a fault. */
  private statement(tag: Tag, reader: TagReader): void {
    const keyword = reader.next?.text ?? '';
    const { from, to } = tag;
    switch (keyword) {
      case 'if':
      case 'with':
      case 'range': {
        const control: Control = { kind: keyword, branches: [], from, to };
        this.body.push(control);
        this.enter({ tag, control });
        this.branch(control, tag, reader);
        break;
      }
      case 'else':
        this.otherwise(tag, reader);
        break;
      case 'end':
        this.end(tag);
        reader.take(keyword);
        break;
      case 'define':
      case 'block':
        this.define(tag, reader);
        break;
      case 'template':
        reader.take(keyword);
        this.invoke(tag, reader.templateName(), reader, reader.next !== undefined);
        break;
      case 'break':
      case 'continue':
        if (!this.isInLoop()) throw new TemplateSyntaxError(`{{${keyword}}} must stand inside a range.`, tag);
        reader.take(keyword);
        this.body.push({ kind: keyword });
        break;
      default: {
        const pipeline = unread(tag);
        this.body.push({ kind: 'action', pipeline, from, to });
        Object.assign(pipeline, reader.rest());
      }
    }
    reader.expectEnd();
  }

  private enter(block: Omit<OpenBlock, 'outer'>): void {
    const { body, variables } = this;
    this.open.push({ ...block, outer: { body, variables, variableCount: variables.length } });
  }

  private branch(control: Control, tag: Tag, reader: TagReader): void {
    const branch: Branch = { pipeline: unread(tag), body: [] };
    control.branches.push(branch);
    this.body = branch.body;
    reader.take(control.kind);
    branch.pipeline = reader.rest(control.kind === 'range' ? 2 : 1);
  }

  private otherwise(tag: Tag, reader: TagReader): void {
    const control = this.open.at(-1)?.control;
    if (!control || control.otherwise) {
      throw new TemplateSyntaxError('This {{else}} has no if, with or range that lacks one.', tag);
    }
    reader.take('else');
    if (control.kind === 'if' && reader.next?.text === 'if') {
      this.branch(control, tag, reader);
      return;
    }
    control.otherwise = [];
    this.body = control.otherwise;
    if (reader.next) {
      throw new TemplateSyntaxError('In Go 1.19 nothing follows else, except "else if" inside an if.', reader.next);
    }
  }

  private end(tag: Tag): void {
    const block = this.open.pop();
    if (!block) {
      const edits = [{ from: tag.from, to: tag.to, insert: '' }];
      throw new TemplateSyntaxError('This {{end}} closes nothing.', tag, [{ title: 'Remove it', edits }]);
    }
    this.body = block.outer.body;
    this.variables = block.outer.variables;
    this.variables.length = block.outer.variableCount;
    if (block.definition) this.register(block.definition);
  }

  private define(tag: Tag, reader: TagReader): void {
    const definition: Definition = { name: { name: '', from: tag.from, to: tag.to }, body: [] };
    try {
      const isBlock = reader.take('block');
      reader.take('define');
      definition.name = reader.templateName();
      if (isBlock) this.invoke(tag, definition.name, reader, true);
      else if (this.open.length > 0) throw new TemplateSyntaxError('{{define}} cannot stand inside a block.', tag);
    } finally {
      this.enter({ tag, definition });
      this.body = definition.body;
      this.variables = ['$'];
    }
  }

  private invoke(tag: Tag, target: Name, reader: TagReader, hasPipeline: boolean): void {
    const pipeline = hasPipeline ? unread(tag) : undefined;
    this.body.push({ kind: 'template', target, pipeline, from: tag.from, to: tag.to });
    if (pipeline) Object.assign(pipeline, reader.rest());
  }

  /** A blank definition gives way to any other. */
  private register(definition: Definition): void {
    const { name, body } = definition;
    const earlier = this.definitions.get(name.name);
    if (!earlier || isBlank(earlier.body)) this.definitions.set(name.name, definition);
    else if (!isBlank(body)) this.report(new TemplateSyntaxError('A template of this name is already defined.', name));
  }

  private isInLoop(): boolean {
    const nearest = this.open.findLast(({ control }) => !control || (control.kind === 'range' && !control.otherwise));
    return nearest?.control !== undefined;
  }
}

function unread({ from, to }: Range): Pipeline {
  return { variables: [], assigns: false, commands: [], from, to };
}
