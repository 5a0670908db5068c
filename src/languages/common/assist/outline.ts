import type { Range } from '../../../model/diagnostic.ts';

/** `kind` is `name`, `string`, `number`, or else the operator or bracket itself. */
export interface Word extends Range {
  kind: string;
  text: string;
}

const OPENERS: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };

/** A script as words and brackets. Half-typed text has no syntax tree to speak of, but it has this. */
export class Outline {
  /** For each word, the bracket that is open around it. For a closing bracket that is its partner. */
  private readonly openers: number[] = [];

  constructor(readonly words: readonly Word[]) {
    const open: number[] = [];
    for (const [at, { kind }] of words.entries()) {
      // A brace ends whatever was left open inside it.
      while (kind === '}' && open.length > 0 && this.kindAt(open.at(-1) as number) !== '{') open.pop();
      const opener = open.at(-1) ?? -1;
      this.openers.push(opener);
      if (kind === '(' || kind === '[' || kind === '{') open.push(at);
      else if (opener >= 0 && OPENERS[kind] === this.kindAt(opener)) open.pop();
    }
  }

  kindAt(at: number): string | undefined {
    return this.words[at]?.kind;
  }

  /** -1 outside all brackets. */
  openerOf(at: number): number {
    return this.openers[at] ?? -1;
  }

  /** The last word that starts before the offset, or -1. */
  before(offset: number): number {
    let low = 0;
    for (let high = this.words.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((this.words[middle] as Word).from < offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** The bracket that is open just after a word. */
  openAfter(at: number): number {
    const kind = this.kindAt(at) ?? '';
    if (kind === '(' || kind === '[' || kind === '{') return at;
    const opener = this.openerOf(at);
    return opener >= 0 && OPENERS[kind] === this.kindAt(opener) ? this.openerOf(opener) : opener;
  }

  /** The words of one kind that lie directly inside a bracket, up to and with `last`. */
  within(opener: number, last: number, kind: string): number[] {
    const found: number[] = [];
    for (let at = opener + 1; at <= last; at++) {
      if (this.kindAt(at) === kind && this.openerOf(at) === opener) found.push(at);
    }
    return found;
  }
}
