import type { Diagnostic, Fix, Range, TextEdit } from '../../model/diagnostic.ts';
import type { Direction } from '../common/assist/contract.ts';
import type { Site } from './compile.ts';
import { formatProblems } from './format-verbs.ts';
import { actionsInQuotes } from './quotes.ts';
import type { Action, Command, Operand, Template } from './syntax/ast.ts';
import type { TrapKind, ValueKind } from './wire.ts';

/** Puts into words, with fixes, what the run or the static check found at a place. */
export class TrapExplainer {
  private readonly source: string;
  private readonly inQuotes: Set<Action>;

  constructor(
    { source, body, definitions }: Template,
    private readonly direction: Direction,
  ) {
    this.source = source;
    const bodies = [body, ...[...definitions.values()].map((definition) => definition.body)];
    this.inQuotes = new Set(bodies.flatMap((statements) => [...actionsInQuotes(statements)]));
  }

  explain(site: Site, kind: TrapKind, detail = ''): Diagnostic[] {
    const { range } = site;
    const action = site.action as Action;
    const command = site.command as Command;
    const warn = (message: string, fixes: Fix[]): Diagnostic[] => [
      { severity: 'warning', code: kind, message, range, fixes },
    ];
    switch (kind) {
      case 'no-value':
        return warn(`${this.text(range)} is missing or null, so Go prints <no value>.`, [this.guard(action)]);
      case 'exponent':
        return warn(
          'A JSON number is a float in Go, so from a million up it is printed with an exponent, as in 1.7e+12.',
          [
            ...(detail === 'whole' ? [this.pipeInto(action, 'printf "%.0f"')] : []),
            this.pipeInto(action, 'json_object'),
          ],
        );
      case 'rounded':
        return warn(
          'A JSON number is a float in Go, so one this large loses its last digits. Send it as a string.',
          [],
        );
      case 'collection':
        return warn('Go prints a map or a list in its own notation, such as map[a:1] or [1 2], not as JSON.', [
          this.asJson(action),
        ]);
      case 'quotes':
        // A command need not be JSON.
        if (isEscaped(action) || (this.direction === 'command' && !/^\s*[{[]\s*"/.test(this.source))) return [];
        return warn(
          `${this.text(range)} holds a quote, a backslash or a control character. Go inserts it unescaped, which breaks the JSON string around it.`,
          [this.asJson(action)],
        );
      case 'comparison':
        return warn(
          'Go cannot compare a float with an integer, and every JSON number is a float.',
          retypeNumbers(site),
        );
      case 'format':
        return formatProblems(this.source, command, (detail ? detail.split(',') : []) as ValueKind[]);
    }
  }

  private text({ from, to }: Range): string {
    return this.source.slice(from, to);
  }

  /** The action's pipeline, in a form that can be an argument. */
  private argument({ pipeline }: Action): string {
    const [first, ...others] = pipeline.commands;
    return first?.args.length === 0 && others.length === 0 ? this.text(pipeline) : `(${this.text(pipeline)})`;
  }

  private pipeInto(action: Action, call: string): { title: string; edits: TextEdit[] } {
    const { from, to } = action.pipeline;
    return { title: `Print it with ${call}`, edits: [{ from, to, insert: `${call} ${this.argument(action)}` }] };
  }

  /** `with` and `or` would also drop 0 and false. */
  private guard(action: Action): Fix {
    const writesNull = this.direction === 'inbound' && !this.inQuotes.has(action);
    const value = this.text(action.pipeline);
    const insert = `if ne ${this.argument(action)} nil}}{{${value}}}${writesNull ? '{{else}}null' : ''}{{end`;
    const { from, to } = action.pipeline;
    return { title: `Write ${writesNull ? 'null' : 'nothing'} when it is missing`, edits: [{ from, to, insert }] };
  }

  asJson(action: Action): Fix {
    const fix = this.pipeInto(action, 'json_object');
    if (!this.inQuotes.has(action)) return fix;
    const { from, to, pipeline } = action;
    if (this.source[from - 1] === '"' && this.source[from - 2] !== '\\' && this.source[to] === '"') {
      const quotes = [from - 1, to].map((at) => ({ from: at, to: at + 1, insert: '' }));
      return { ...fix, edits: [...fix.edits, ...quotes] };
    }
    // Within a longer string, json_object's own quotes must go, and templates cannot subtract.
    const insert = `$json := json_object (print ${this.argument(action)})}}{{slice $json 1 (len (slice $json 1))`;
    return { title: 'Escape it with json_object', edits: [{ from: pipeline.from, to: pipeline.to, insert }] };
  }
}

/** Whether the action's backslashes are escapes: those of `js`, or of the fix for part of a string. */
function isEscaped({ pipeline }: Action): boolean {
  const { head, args } = pipeline.commands.at(-1) as Command;
  const [first] = args;
  return (head.kind === 'function' && head.name === 'js') || (first?.kind === 'variable' && first.name === '$json');
}

/** The integers of a comparison as floats or, if it has none, its whole floats as integers. */
function retypeNumbers({ command, piped }: Site): Fix[] {
  const operands: Operand[] = [...(command?.args ?? []), ...(piped ? [piped.head] : [])];
  const toFloats = operands.flatMap((operand) =>
    operand.kind === 'int' ? { from: operand.from, to: operand.to, insert: `${operand.value}.0` } : [],
  );
  const toIntegers = operands.flatMap((operand) =>
    operand.kind === 'float' && Number.isSafeInteger(operand.value)
      ? { from: operand.from, to: operand.to, insert: String(operand.value) }
      : [],
  );
  const edits = toFloats.length > 0 ? toFloats : toIntegers;
  return edits.length === 0 ? [] : [{ title: `Compare with ${edits.map(({ insert }) => insert).join(', ')}`, edits }];
}
