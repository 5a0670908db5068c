import { spellingFixes } from '../../common/assist/spelling.ts';
import { isFunctionName } from '../functions.ts';
import type { Command, Name, Operand, Pipeline } from './ast.ts';
import { quotedBytes, readConstant } from './constants.ts';
import { unexpected, unknownFunction } from './mistakes.ts';
import { type Tag, TemplateSyntaxError, type Token } from './scanner.ts';

/** Of blocks, and of parentheses. Generated code that nests deeper would overflow the sandbox's stack. */
export const MOST_NESTING = 50;

const TAKES_FIELDS: Operand['kind'][] = ['variable', 'group', 'function'];

/** What one tag needs to know of the template around it. */
export interface Surroundings {
  source: string;
  /** In scope, innermost last. Declarations are added to it. */
  variables: string[];
  reassigned: Set<string>;
}

/** Reads the tokens of one tag. Its methods throw a `TemplateSyntaxError`. */
export class TagReader {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly tag: Tag,
    private readonly around: Surroundings,
  ) {}

  get next(): Token | undefined {
    return this.tag.tokens[this.at];
  }

  take(text: string): boolean {
    const token = this.next;
    if (token?.text !== text) return false;
    this.at++;
    const after = this.next;
    if (token.kind === 'word' && after?.from === token.to && !/^[.(]/.test(after.text)) {
      throw new TemplateSyntaxError(`A space must follow ${text}.`, token);
    }
    return true;
  }

  expectEnd(): void {
    if (this.next) throw unexpected(this.around.source, this.next);
  }

  templateName(): Name {
    const token = this.next;
    if (token?.kind !== 'string') throw new TemplateSyntaxError("A template's name in quotes must follow.", this.tag);
    this.at++;
    return { name: quotedBytes(token), from: token.from, to: token.to };
  }

  /** All that is left of the tag. */
  rest(mostVariables = 1): Pipeline {
    const pipeline = this.pipeline(mostVariables);
    this.expectEnd();
    return pipeline;
  }

  private pipeline(mostVariables: number): Pipeline {
    const from = this.next?.from ?? this.tag.from;
    const declared = this.declarations(mostVariables);
    const commands: Command[] = [];
    while (this.next && this.next.text !== ')') {
      commands.push(this.command(commands.length > 0));
      this.take('|');
    }
    const last = commands.at(-1);
    if (!last) throw new TemplateSyntaxError('A value is missing here.', this.next ?? this.tag);
    return { ...declared, commands, from, to: last.to };
  }

  private declarations(most: number): Pick<Pipeline, 'variables' | 'assigns'> {
    const variables: Name[] = [];
    let assigns = false;
    for (let token = this.next; token?.kind === 'variable'; token = this.next) {
      const sign = this.tag.tokens[this.at + 1];
      if (sign?.text !== ':=' && sign?.text !== '=' && sign?.text !== ',') break;
      if (sign.text === '=' && sign.from === token.to) throw unexpected(this.around.source, sign);
      variables.push({ name: token.text, from: token.from, to: token.to });
      this.around.variables.push(token.text);
      this.at += 2;
      assigns = sign.text === '=';
      if (sign.text !== ',') break;
      if (variables.length === most || this.next?.kind !== 'variable') {
        throw new TemplateSyntaxError('Only range declares two variables: range $index, $item := .list.', sign);
      }
    }
    for (const { name } of assigns ? variables : []) this.around.reassigned.add(name);
    return { variables, assigns };
  }

  private command(isPiped: boolean): Command {
    const head = this.operand();
    if (isPiped && head.kind !== 'field' && !TAKES_FIELDS.includes(head.kind)) {
      throw new TemplateSyntaxError('A function must follow the |.', head);
    }
    const args: Operand[] = [];
    for (let token = this.next; token && token.text !== '|' && token.text !== ')'; token = this.next) {
      const previous = args.at(-1) ?? head;
      if (token.from === previous.to) throw unexpected(this.around.source, token, previous);
      args.push(this.operand());
    }
    return { head, args, from: head.from, to: (args.at(-1) ?? head).to };
  }

  private operand(): Operand {
    const token = this.next as Token;
    const isField = token.kind === 'field' && token.text !== '.';
    const base: Operand = isField ? { kind: 'dot', from: token.from, to: token.from } : this.term(token);
    if (!isField && !TAKES_FIELDS.includes(base.kind)) return base;
    const steps: Name[] = [];
    let { to } = base;
    for (let step = this.next; step?.kind === 'field' && step.from === to && step.text !== '.'; step = this.next) {
      steps.push({ name: step.text.slice(1), from: step.from + 1, to: step.to });
      to = step.to;
      this.at++;
    }
    return steps.length === 0 ? base : { kind: 'field', base, steps, from: base.from, to };
  }

  private term(token: Token): Operand {
    const { kind, text, from, to } = token;
    this.at++;
    if (kind === 'field') return { kind: 'dot', from, to };
    if (kind === 'variable') return this.variable(token);
    if (text === '(') return this.group(token);
    if (kind === 'symbol') throw unexpected(this.around.source, token);
    if (kind !== 'word') return { ...readConstant(token), from, to };
    if (text === 'nil') return { kind: 'nil', from, to };
    if (text === 'true' || text === 'false') return { kind: 'bool', value: text === 'true', from, to };
    if (!isFunctionName(text)) throw unknownFunction(token);
    return { kind: 'function', name: text, from, to };
  }

  private variable({ text: name, from, to }: Token): Operand {
    const { variables } = this.around;
    if (variables.lastIndexOf(name) !== -1) return { kind: 'variable', name, from, to };
    const message = `${name} is not declared here. A variable lasts from its := to the {{end}} of the block around it.`;
    throw new TemplateSyntaxError(message, { from, to }, spellingFixes(name, { from, to }, variables));
  }

  private group(open: Token): Operand {
    if (++this.depth > MOST_NESTING) {
      throw new TemplateSyntaxError(`Parentheses nest deeper than the limit of ${MOST_NESTING}.`, open);
    }
    const pipeline = this.pipeline(1);
    this.depth--;
    const close = this.next;
    if (!close) throw new TemplateSyntaxError('This parenthesis is not closed.', open);
    this.at++;
    return { kind: 'group', pipeline, from: open.from, to: close.to };
  }
}
