import type { Diagnostic, Fix, Range } from '../../../model/diagnostic.ts';
import type { Name } from './ast.ts';
import { KEYWORDS, type Token, tokenize } from './lexer.ts';

const MOST_ERRORS = 50;
/** Everything that walks the tree recurses, on the host and in the sandbox. */
const MOST_DEPTH = 300;
const OPENERS = new Set(['(', '[', '{']);
const CLOSERS = new Set([')', ']', '}']);

/** The parser's place in the tokens, and its errors. After an error it is silent until it has found its footing. */
export class TokenReader {
  readonly diagnostics: Diagnostic[] = [];
  protected recovering = false;
  protected depth = 0;
  private readonly tokens: Token[];
  private at = 0;

  constructor(source: string) {
    this.tokens = tokenize(source);
  }

  protected peek(ahead = 0): Token {
    return this.tokens[Math.min(this.at + ahead, this.tokens.length - 1)] as Token;
  }

  protected is(...kinds: string[]): boolean {
    return kinds.includes(this.peek().kind);
  }

  protected next(): Token {
    const token = this.peek();
    if (token.kind !== 'end') this.at++;
    return token;
  }

  protected take(kind: string): boolean {
    return this.is(kind) && Boolean(this.next());
  }

  protected expect(kind: string): boolean {
    if (this.take(kind)) return true;
    this.expected(`"${kind}"`);
    return false;
  }

  protected name(): Name {
    const { from, to, text } = this.peek();
    if (this.take('name')) return { name: text, from, to };
    this.expected('a name');
    return { name: '', from: this.end, to: this.end };
  }

  /** Where the last token that was read ends. */
  protected get end(): number {
    return this.tokens[this.at - 1]?.to ?? 0;
  }

  protected span(from: number): Range {
    return { from, to: Math.max(from, this.end) };
  }

  protected skipLineBreaks(): void {
    while (this.is('\n')) this.next();
  }

  /** Reads on past line breaks that anko forbids, if one of these kinds (or with none, anything) follows them. */
  protected refuseLineBreaks(advice: string, ...kinds: string[]): void {
    let count = 0;
    while (this.peek(count).kind === '\n') count++;
    const following = this.peek(count);
    if (count === 0 || (kinds.length > 0 && !kinds.includes(following.kind))) return;
    const edits = [{ from: this.end, to: following.from, insert: following.kind === ')' ? '' : ' ' }];
    this.report(`anko does not allow a line break here. ${advice}`, this.peek(), [{ title: 'Join the lines', edits }]);
    this.skipLineBreaks();
  }

  /** Skips to one of these kinds or to a closing bracket, passing over whatever is in brackets. */
  protected skipTo(...kinds: string[]): void {
    for (let open = 0; !this.is('end'); this.next()) {
      const { kind } = this.peek();
      if (open === 0 && (kinds.includes(kind) || CLOSERS.has(kind))) return;
      if (OPENERS.has(kind)) open++;
      else if (CLOSERS.has(kind)) open--;
    }
  }

  /** Goes one level deeper. Past the limit it gives up on the rest of the script. */
  protected descend(): void {
    if (++this.depth <= MOST_DEPTH) return;
    this.fail(`The script is nested, or chains operators, more than ${MOST_DEPTH} deep.`);
    this.at = this.tokens.length - 1;
  }

  protected expected(what: string): void {
    const token = this.peek();
    this.fail(token.fault ?? `Expected ${what}, but found ${describe(token)}.`);
  }

  /** An error after which the parser does not know where it is. */
  protected fail(message: string, range: Range = this.peek()): void {
    this.report(message, range);
    this.recovering = true;
  }

  protected report(message: string, { from, to }: Range, fixes?: Fix[]): void {
    if (this.recovering || this.diagnostics.length >= MOST_ERRORS) return;
    this.diagnostics.push({ severity: 'error', code: 'syntax', message, range: { from, to }, fixes });
  }
}

function describe({ kind, text }: Token): string {
  if (kind === 'end') return 'the end of the script';
  if (kind === '\n') return 'the end of the line';
  if (kind === 'string') return 'a string';
  return KEYWORDS.has(kind) ? `the keyword "${text}"` : `"${text.slice(0, 40)}"`;
}
