import type { TranslatorContext } from '../../model/context.ts';
import type { Diagnostic, Fix, Range, Severity } from '../../model/diagnostic.ts';
import { tryParseJson } from '../../model/json-parser.ts';
import { type Direction, listenerHint } from '../common/assist/contract.ts';
import { layoutProblem } from '../common/assist/layout.ts';
import { spellingFixes } from '../common/assist/spelling.ts';
import { arityFault } from './functions.ts';
import { memberNames, rootShape, type Shape } from './shapes.ts';
import type { Action, Invocation, Name, Template } from './syntax/ast.ts';
import { insideOf } from './syntax/constants.ts';
import { parse } from './syntax/parser.ts';
import { TrapExplainer } from './traps.ts';
import { type Binding, type Call, type Visitor, walk } from './walk.ts';
import type { ValueKind } from './wire.ts';

const MOST_PROBLEMS = 200;
const COMPARISONS = ['eq', 'ne', 'lt', 'le', 'gt', 'ge'];

/** Finds what follows from names and types. What depends on a frame's values is reported by the run. */
export function analyze(source: string, direction: Direction, context: TranslatorContext): Diagnostic[] {
  const template = parse(source);
  const checker = new Checker(template, direction);
  walk(template, rootShape(direction, context), checker);
  return [...template.errors, ...checker.problems.slice(0, MOST_PROBLEMS)];
}

class Checker implements Visitor {
  readonly problems: Diagnostic[] = [];
  private readonly traps: TrapExplainer;

  constructor(
    private readonly template: Template,
    private readonly direction: Direction,
  ) {
    this.traps = new TrapExplainer(template, direction);
  }

  variable(use: Name, binding: Binding | undefined): void {
    if (!binding) this.add('error', 'undefined', use, `${use.name} has no value here. Declare it with := first.`);
  }

  invocation({ target }: Invocation): void {
    const { definitions } = this.template;
    if (definitions.has(target.name)) return;
    const fixes = spellingFixes(target.name, { from: target.from + 1, to: target.to - 1 }, definitions.keys());
    this.add('error', 'undefined', target, 'No template of this name is defined.', fixes);
  }

  step(step: Name, receiver: Shape): void {
    const { name, from, to } = step;
    if (receiver.type === 'string' && receiver.documentation) {
      const hint =
        this.direction === 'inbound' ? ' Only the HTTP listener, given JSON, and SNMP decode their output.' : '';
      this.add('warning', 'not-decoded', step, `This is text, so it has no field ${name}.${hint}`);
    }
    const names = memberNames(receiver);
    if (names.includes(name)) return;
    const fixes = spellingFixes(name, { from, to }, names);
    if (receiver.variables) {
      const owner = [...receiver.variables].find(([, shape]) => memberNames(shape).includes(name))?.[0];
      if (owner) fixes.push({ title: `Change to .${owner}.${name}`, edits: [{ from, to: from, insert: `${owner}.` }] });
      const hint = listenerHint(name) || ` The variables are ${names.join(', ')}.`;
      this.add('warning', 'undefined', step, `There is no variable ${name}, so Go gives <no value>.${hint}`, fixes);
    } else if (fixes.length > 0) this.add('warning', 'undefined', step, `The sample has no field ${name}.`, fixes);
  }

  call({ name, command, piped, args }: Call): void {
    const site = { range: { from: command.from, to: command.to }, command, piped };
    const types = args.map(({ type }) => type);
    const fault = arityFault(name, args.length);
    const [first] = command.args;
    if (fault) this.add('error', 'arity', command, fault);
    else if (COMPARISONS.includes(name)) {
      if (types.includes('int') && (types.includes('float') || types.includes('json'))) {
        this.problems.push(...this.traps.explain(site, 'comparison'));
      }
    } else if (name === 'printf') {
      const kinds = types
        .slice(1)
        .map((type): ValueKind => (type === 'map' || type === 'list' || type === 'unknown' ? 'other' : type));
      this.problems.push(...this.traps.explain(site, 'format', kinds.join()));
    } else if (name === 'fmtTimestamp' && first?.kind === 'string') {
      const problem = layoutProblem(insideOf(this.template.source, first));
      if (problem) this.problems.push(problem);
    }
  }

  /** Text that stands as a JSON value without quotes. It is right only if the text is JSON itself. */
  print(action: Action, { type, sample }: Shape): void {
    if (this.direction === 'command' || type !== 'string' || typeof sample !== 'string') return;
    const { source } = this.template;
    const standsAlone = /"\s?:\s*$/.test(source.slice(Math.max(0, action.from - 20), action.from));
    if (!standsAlone || !/^\s*[,}]/.test(source.slice(action.to, action.to + 20))) return;
    if (tryParseJson(sample) !== undefined) return;
    const message = 'In the sample this is text and not JSON, and Go puts no quotes around it.';
    this.add('warning', 'unquoted', action.pipeline, message, [this.traps.asJson(action)]);
  }

  private add(severity: Severity, code: string, { from, to }: Range, message: string, fixes?: Fix[]): void {
    this.problems.push({ severity, code, message, range: { from, to }, fixes });
  }
}
