import { memoize } from '../../go/memo.ts';
import type { Declared } from './library.ts';

/** Types are spelled as `%T` spells them. */
export interface Signature {
  /** For a variadic function, the last is the type of each further argument. */
  parameters: string[];
  variadic: boolean;
  results: string[];
}

const ALIASES: Readonly<Record<string, string>> = { any: 'interface {}', byte: 'uint8', rune: 'int32' };

/** A declared type as `%T` prints it: `func(s, sep string) []byte` is `func(string, string) []uint8`. */
export function canonicalType(declared: Declared): string {
  if (!declared.startsWith('func('))
    return declared.replace(/\b(any|byte|rune)\b/g, (alias) => ALIASES[alias] as string);
  const { parameters, variadic, results } = parseSignature(declared);
  const inputs = parameters.map((type, at) => (variadic && at === parameters.length - 1 ? `...${type}` : type));
  const outputs = results.length > 1 ? `(${results.join(', ')})` : results.join();
  return `func(${inputs.join(', ')}) ${outputs}`.trimEnd();
}

export const parseSignature = memoize((declared: Declared): Signature => {
  const [inputs, rest] = splitList(declared.slice('func'.length));
  const parameters = withoutNames(inputs);
  const results = rest.startsWith('(') ? withoutNames(splitList(rest)[0]) : rest ? [rest] : [];
  return {
    parameters: parameters.map((type) => canonicalType(type.replace(/^\.\.\./, ''))),
    variadic: parameters.at(-1)?.startsWith('...') ?? false,
    results: results.map(canonicalType),
  };
});

/** The items between the parentheses that the text starts with, and what follows them. */
function splitList(text: string): [string[], string] {
  const items: string[] = [];
  let depth = 0;
  let start = 1;
  let at = 0;
  do {
    if (text[at] === '(') depth++;
    else if (text[at] === ')') depth--;
    if (depth === 0 || (depth === 1 && text[at] === ',')) {
      if (at > start) items.push(text.slice(start, at).trim());
      start = at + 1;
    }
  } while (++at < text.length && depth > 0);
  return [items, text.slice(at).trim()];
}

/** Either every item has a name or none has, and a name alone takes the type that comes next. */
function withoutNames(items: string[]): string[] {
  const types = items.map((item) => /^(?!interface )\w+ (.*)/.exec(item)?.[1]);
  if (types.every((type) => type === undefined)) return items;
  return types.map((_, at) => types.slice(at).find((type) => type !== undefined) as string);
}
