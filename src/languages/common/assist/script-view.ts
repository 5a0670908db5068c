import type { Cursor } from '../../../model/assistant.ts';
import type { Entries, Entry, Literal } from './entry.ts';
import { Outline, type Word } from './outline.ts';

/** Gives what is known about the name, member, item or call that ends at an offset. */
export type Evaluate = (end: number) => Entry | undefined;

/** What sets one scripting language apart from another, for an editor. */
export interface Dialect {
  /** Without blanks and comments. */
  words(source: string): Word[];
  /** Keywords and snippets. */
  phrases: Entries;
  stringEntry(text: string): Entry;
  /** Reads the script once, and gives the names that are visible at an offset. */
  names(cursor: Cursor, evaluate: Evaluate): (offset: number) => Entries;
}

/** Ends a chase through variables that are set from each other. */
const MOST_STEPS = 100;

export function literalOf({ text, from, to }: Word): Literal {
  const closed = text.length > 1 && text.at(-1) === text[0];
  return { text: text.slice(1, closed ? -1 : undefined), from: from + 1, to: closed ? to - 1 : to };
}

/** Follows chains such as `a.b["c"][0].d()` through a script, from their last word backwards. */
export class ScriptView extends Outline {
  private steps = 0;
  private names: ((offset: number) => Entries) | undefined;

  constructor(
    private readonly dialect: Dialect,
    private readonly cursor: Cursor,
  ) {
    super(dialect.words(cursor.source));
  }

  namesAt(offset: number): Entries {
    this.names ??= this.dialect.names(this.cursor, (end) => this.entryAt(this.before(end)));
    return this.names(offset);
  }

  entryAt(at: number): Entry | undefined {
    const word = this.words[at];
    if (!word || this.steps++ > MOST_STEPS) return undefined;
    if (word.kind === 'string') return this.dialect.stringEntry(literalOf(word).text);
    if (word.kind === 'name') {
      const entries = this.kindAt(at - 1) === '.' ? this.entryAt(at - 2)?.members?.() : this.namesAt(word.to);
      return entries?.get(word.text);
    }
    const opener = this.openerOf(at);
    if (word.kind === ']') return this.subscript(opener, at);
    if (word.kind !== ')') return undefined;
    if (!this.follows(opener)) return this.entryAt(at - 1);
    const firstArgumentEnd = (this.within(opener, at, ',')[0] ?? at) - 1;
    return this.entryAt(opener - 1)?.result?.(this.entryAt(firstArgumentEnd));
  }

  /** Whether a bracket calls or indexes what stands before it. */
  follows(opener: number): boolean {
    return /^(name|string|\)|\])$/.test(this.kindAt(opener - 1) ?? '');
  }

  /** What is called or indexed, for a string that comes first in such brackets. */
  ownerOfString(at: number, bracket: '(' | '['): Entry | undefined {
    return this.kindAt(at - 1) === bracket && this.follows(at - 1) ? this.entryAt(at - 2) : undefined;
  }

  private subscript(opener: number, closer: number): Entry | undefined {
    const owner = this.follows(opener) ? this.entryAt(opener - 1) : undefined;
    if (this.within(opener, closer, ':').length > 0) return owner;
    const key = closer === opener + 2 ? this.words[opener + 1] : undefined;
    if (key?.kind === 'string') return owner?.members?.().get(literalOf(key).text);
    return owner?.item?.(key?.kind === 'number' ? Number(key.text) : undefined);
  }
}
