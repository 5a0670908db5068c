import type { Diagnostic } from '../../model/diagnostic.ts';
import { countOf } from '../../model/text.ts';
import type { Command } from './syntax/ast.ts';
import type { ValueKind } from './wire.ts';

const VERB = /%([-+# 0]*\d*)(?:\.\d*)?(.)/gs;

/** What is wrong with giving such a value to this verb, and what to write after the flags instead. */
function mismatch(verb: string, kind: ValueKind): { message: string; instead?: string } | undefined {
  const isFloat = kind === 'float' || kind === 'large';
  const float = 'A JSON number is a float in Go';
  if ((isFloat || kind === 'json') && verb === 'd')
    return { message: `${float}, so %d prints %!d(float64=…).`, instead: '.0f' };
  if (isFloat && 'xXbocU'.includes(verb)) {
    const message = `${float}, so %${verb} does not print it as an integer, and a template cannot convert it. Send it as text, or use a script.`;
    return { message };
  }
  if (kind === 'large' && verb === 'v') return { message: `${float}, so %v gives it an exponent.`, instead: '.0f' };
  if (kind === 'nil' && verb !== 'T') return { message: `%${verb} gets a missing value, and prints <nil>.` };
  const suits: Partial<Record<ValueKind, string>> = {
    int: 'bcdoOqxXU',
    float: 'eEfFgG',
    large: 'eEfFgG',
    string: 'sqxX',
    bool: 't',
  };
  if (!suits[kind] || `vT${suits[kind]}`.includes(verb)) return undefined;
  const message = `%${verb} does not suit a value of type ${isFloat ? 'float' : kind}, so Go prints %!${verb}(…).`;
  return { message, instead: 'v' };
}

/** Checks a call of `printf` whose format is written out, against the kinds of its values. */
export function formatProblems(source: string, { args: [format] }: Command, kinds: ValueKind[]): Diagnostic[] {
  if (format?.kind !== 'string') return [];
  const verbs = [...source.slice(format.from + 1, format.to - 1).matchAll(VERB)].filter((match) => match[2] !== '%');
  // With `*` or `[n]`, verbs and values do not pair off in order.
  if (verbs.some((match) => '*['.includes(match[2] as string))) return [];
  const warning = { severity: 'warning', code: 'format' } as const;
  if (verbs.length !== kinds.length) {
    const message = `The format has ${countOf(verbs.length, 'verb')} and gets ${countOf(kinds.length, 'value')}, so Go prints %!(…).`;
    return [{ ...warning, message, range: { from: format.from, to: format.to } }];
  }
  return verbs.flatMap(({ 0: whole, 1: flags, 2: verb = '', index }, place): Diagnostic[] => {
    const found = mismatch(verb, kinds[place] as ValueKind);
    if (!found) return [];
    const range = { from: format.from + 1 + index, to: format.from + 1 + index + whole.length };
    const insert = `%${flags}${found.instead}`;
    const fixes = found.instead ? [{ title: `Change to ${insert}`, edits: [{ ...range, insert }] }] : [];
    return [{ ...warning, message: found.message, range, fixes }];
  });
}
