import type { Diagnostic } from '../../../model/diagnostic.ts';
import type { Block, Branch, Case, Expression, NodeOf, Statement } from './ast.ts';
import { ExpressionParser } from './expression-parser.ts';

export interface Parsed {
  /** Always there. With syntax errors it is a best guess, for the editor. */
  script: Block;
  diagnostics: Diagnostic[];
}

const SEPARATORS = ['\n', ';'];
const BLOCK_ENDS = ['}', 'end'];
const CASE_ENDS = [...BLOCK_ENDS, 'case', 'default'];
/** Go has these, and anko reads each as two operators. */
const MISSING_ASSIGNMENTS = new Set(['%', '^', '<<', '>>']);

/** Never throws. */
export function parseAnko(source: string): Parsed {
  const parser = new Parser(source);
  return { script: parser.script(source.length), diagnostics: parser.diagnostics };
}

class Parser extends ExpressionParser {
  script(length: number): Block {
    return { kind: 'block', statements: this.statements(['end']), from: 0, to: length };
  }

  protected block(): Block {
    this.refuseLineBreaks('Put the "{" on the line before.', '{');
    if (!this.is('{')) this.expected('"{"');
    this.skipTo('{', '\n');
    const opener = this.peek();
    if (!this.take('{')) return { kind: 'block', statements: [], from: this.end, to: this.end };
    this.recovering = false;
    const statements = this.statements(BLOCK_ENDS);
    if (!this.take('}')) this.fail('This "{" has no closing "}".', opener);
    return { kind: 'block', statements, ...this.span(opener.from) };
  }

  private statements(ends: string[]): Statement[] {
    const statements: Statement[] = [];
    this.descend();
    while (!this.is(...ends)) {
      if (this.is(...SEPARATORS)) {
        this.next();
        this.recovering = false;
        continue;
      }
      this.adviseOnGo();
      statements.push(this.statement());
      if (!this.is(...SEPARATORS, ...ends)) this.expected('the end of the statement');
      while (this.recovering && !this.is(...SEPARATORS, ...ends)) {
        this.skipTo(...SEPARATORS);
        if (!this.is(...SEPARATORS, ...ends)) this.next();
      }
    }
    this.depth--;
    return statements;
  }

  /** Names the habits of Go that anko rejects, since "expected a value" would not. */
  private adviseOnGo(): void {
    const operator = this.peek(1);
    const equals = this.peek(2);
    if (!this.is('name') || equals.kind !== '=') return;
    const range = { from: operator.from, to: equals.to };
    if (operator.kind === ':') {
      this.report('anko has no :=. Write = instead.', range, [{ title: 'Use =', edits: [{ ...range, insert: '=' }] }]);
      this.recovering = true;
    } else if (MISSING_ASSIGNMENTS.has(operator.kind)) this.fail(`anko has no ${operator.kind}=.`, range);
  }

  private statement(): Statement {
    const { kind, from } = this.peek();
    if (kind === 'break' || kind === 'continue') return { kind, from, to: this.next().to };
    if (kind === 'go' || kind === 'defer') {
      this.next();
      const call = this.expression();
      if (call.kind !== 'call') this.report(`"${kind}" must be followed by a call.`, call);
      return { kind, call, ...this.span(from) };
    }
    if (this.take('if')) return this.conditional(from);
    if (this.take('for')) return this.loop(from);
    if (this.take('switch')) return this.choice(from);
    if (this.take('try')) return this.attempt(from);
    if (this.take('module')) return { kind: 'module', name: this.name(), body: this.block(), ...this.span(from) };
    if (this.take('throw')) return { kind: 'throw', value: this.expression(), ...this.span(from) };
    if (this.take('return')) {
      return {
        kind: 'return',
        values: this.is(...SEPARATORS, ...CASE_ENDS) ? [] : this.expressions(),
        ...this.span(from),
      };
    }
    if (this.take('close'))
      return { kind: 'close', channel: this.inParens(() => this.expression()), ...this.span(from) };
    if (this.take('delete')) {
      const parts = this.inParens(() => ({
        target: this.expression(),
        key: this.take(',') ? this.expression() : undefined,
      }));
      return { kind: 'delete', ...parts, ...this.span(from) };
    }
    return this.simple();
  }

  /** What may also stand before the first semicolon of a `for`. */
  private simple(): Statement {
    const { from } = this.peek();
    if (this.take('var')) {
      const names = this.is('=') ? [] : this.several(() => this.name());
      return { kind: 'var', names, values: this.assigned(), ...this.span(from) };
    }
    const targets = this.expressions();
    if (targets.length === 1 && !this.is('=')) {
      return { kind: 'expression', expression: targets[0] as Expression, ...this.span(from) };
    }
    const values = this.assigned();
    if (targets.length === 1 && values[1]) this.report('One name takes one value.', values[1]);
    return { kind: 'assign', targets, values, ...this.span(from) };
  }

  private assigned(): Expression[] {
    if (!this.expect('=')) return [];
    this.refuseLineBreaks('Start the value on the line of the "=".', '{', '[', 'string');
    return this.expressions();
  }

  private conditional(from: number): NodeOf<'if'> {
    const branch = (): Branch => ({ condition: this.expression(), body: this.block() });
    const branches = [branch()];
    let otherwise: Block | undefined;
    while (this.takeAfterBlock('else')) {
      if (this.take('if')) branches.push(branch());
      else {
        if (otherwise?.statements.length) this.report('This "if" has an "else" already.', this.peek());
        otherwise = this.block();
      }
    }
    return { kind: 'if', branches, otherwise, ...this.span(from) };
  }

  private takeAfterBlock(keyword: string): boolean {
    this.refuseLineBreaks(`Put "${keyword}" on the line of the "}".`, keyword);
    return this.take(keyword);
  }

  private loop(from: number): Statement {
    if (this.is('{')) return { kind: 'for', body: this.block(), ...this.span(from) };
    if (this.startsForIn()) {
      const names = this.several(() => this.name());
      if (names[2]) this.report('"for … in" takes one or two names.', names[2]);
      this.expect('in');
      return { kind: 'forIn', names, collection: this.expression(), body: this.block(), ...this.span(from) };
    }
    this.adviseOnGo();
    if (this.is('name') && this.peek(1).kind === ',')
      this.report('To start a "for" with several variables, write "var" before them.', this.peek(1));
    const init = this.is(';') ? undefined : this.simple();
    if (init?.kind === 'expression') {
      return { kind: 'for', condition: init.expression, body: this.block(), ...this.span(from) };
    }
    this.expect(';');
    const condition = this.is(';') ? undefined : this.expression();
    this.expect(';');
    const step = this.is('{') ? undefined : this.expression();
    if (this.is('=')) this.fail('The last part of a "for" cannot assign with =. Write it as i++ or i += 2.');
    return { kind: 'for', init, condition, step, body: this.block(), ...this.span(from) };
  }

  private startsForIn(): boolean {
    let ahead = 0;
    while (this.peek(ahead).kind === 'name' && this.peek(ahead + 1).kind === ',') ahead += 2;
    return this.peek(ahead).kind === 'name' && this.peek(ahead + 1).kind === 'in';
  }

  private choice(from: number): NodeOf<'switch'> {
    const bare = this.is('{') && this.peek(1).kind === '\n';
    if (bare) this.report('anko has no switch without a value. Write "switch true".', this.peek());
    const subject: Expression = bare ? { kind: 'invalid', ...this.span(from) } : this.expression();
    const cases: Case[] = [];
    let otherwise: Block | undefined;
    if (this.expect('{')) {
      this.skipLineBreaks();
      while (this.is('case', 'default')) {
        const keyword = this.next();
        if (keyword.kind === 'case')
          cases.push({ values: this.is(':') ? [] : this.expressions(), body: this.caseBody() });
        else {
          if (otherwise?.statements.length) this.report('This "switch" has a "default" already.', keyword);
          otherwise = this.caseBody();
        }
      }
      if (!this.is('}')) this.expected('"case", "default" or "}"');
      this.skipTo();
      this.take('}');
    }
    return { kind: 'switch', subject, cases, otherwise, ...this.span(from) };
  }

  private caseBody(): Block {
    this.expect(':');
    const from = this.end;
    return { kind: 'block', statements: this.statements(CASE_ENDS), ...this.span(from) };
  }

  private attempt(from: number): NodeOf<'try'> {
    const body = this.block();
    if (!this.takeAfterBlock('catch')) this.expected('"catch"');
    const errorName = this.is('name') ? this.name() : undefined;
    const handler = this.block();
    const finalizer = this.takeAfterBlock('finally') ? this.block() : undefined;
    return { kind: 'try', body, errorName, handler, finalizer, ...this.span(from) };
  }
}
