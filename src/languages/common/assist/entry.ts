import type { Completion, Completions, Hover } from '../../../model/assistant.ts';
import type { Range } from '../../../model/diagnostic.ts';
import type { Json } from '../../../model/json.ts';

export type Entries = ReadonlyMap<string, Entry>;

/** The inside of a string literal. */
export interface Literal extends Range {
  text: string;
}

/** What an editor knows about a name or a value. What leads on from it is found only when asked for. */
export interface Entry extends Omit<Completion, 'label'> {
  /** Of a function. Its `detail` is then the signature, which contains each of them. */
  parameters?: string[];
  definition?: Range;
  /** Its value for the selected frame. */
  sample?: Json;
  /** What a variable holds. */
  held?(): Entry | undefined;
  members?(): Entries;
  /** Without an index, any item. */
  item?(index?: number): Entry | undefined;
  /** What calling it gives. */
  result?(firstArgument?: Entry): Entry | undefined;
  /** Help with a string literal as the first argument. */
  completeLiteral?(literal: Literal): Completions | undefined;
  hoverLiteral?(literal: Literal): Hover | undefined;
}

export function toCompletions(entries: Entries): Completion[] {
  return [...entries].map(([label, { kind, detail, documentation, insert }]) => ({
    label,
    kind,
    detail,
    documentation,
    insert,
  }));
}

export function mapEntries<T>(table: Readonly<Record<string, T>>, entry: (value: T, name: string) => Entry): Entries {
  return new Map(Object.entries(table).map(([name, value]) => [name, entry(value, name)]));
}

/** `signature` is written as `name(a, b) result`. */
export function functionEntry(signature: string, documentation?: string): Entry {
  const parameters = [''];
  let depth = 0;
  for (const character of signature.slice(signature.indexOf('(') + 1)) {
    if (character === '(') depth++;
    if (character === ')' && depth-- === 0) break;
    if (character === ',' && depth === 0) parameters.push('');
    else parameters[parameters.length - 1] += character;
  }
  const named = parameters.map((parameter) => parameter.trim()).filter(Boolean);
  return { kind: 'function', detail: signature, documentation, parameters: named };
}

/** A variable that holds `value`: it leads on to whatever the value does. */
export function variableEntry(own: Partial<Entry>, value: () => Entry | undefined): Entry {
  return {
    kind: 'variable',
    ...own,
    held: () => {
      const entry = value();
      return entry?.held ? entry.held() : entry;
    },
    members: () => value()?.members?.() ?? new Map(),
    item: (index) => value()?.item?.(index),
    result: (argument) => value()?.result?.(argument),
  };
}

/** Gives names that the script left without a comment the documentation that the contract has for them. */
export function explainNames(names: Entries, documentation: Readonly<Record<string, string>>): Entries {
  for (const [name, text] of Object.entries(documentation)) {
    const entry = names.get(name);
    if (entry) entry.documentation ??= text;
  }
  return names;
}

/** `keywords` is a list with blanks between. */
export function phrases(keywords: string, snippets: Readonly<Record<string, string>>): Entries {
  return new Map([
    ...keywords.split(/\s+/).map((keyword): [string, Entry] => [keyword, { kind: 'keyword' }]),
    ...mapEntries(snippets, (insert) => ({ kind: 'snippet', insert })),
  ]);
}
