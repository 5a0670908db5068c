import type { Word } from '../../common/assist/outline.ts';

/** Acorn's own tokenizer stops at the first fault, and a line that is being typed has one. */
const WORD = new RegExp(
  [
    /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/,
    /(?<name>[\p{L}_$][\p{L}\d_$]*)/u,
    /(?<number>\d[\w.]*)/,
    /(?<string>"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?|`(?:[^`\\]+|\\[\s\S])*`?)/,
    // A slash starts a regular expression where no value comes before it.
    /\/(?<=[(,=:&|!?] ?\/)(?:[^\\/\n]+|\\.)*\/?/,
    /\.\.\.|\?\.|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

export function javascriptWords(source: string): Word[] {
  const words: Word[] = [];
  for (const { 0: text, index, groups = {} } of source.matchAll(WORD)) {
    if (text.startsWith('//') || text.startsWith('/*')) continue;
    const kind = groups.name ? 'name' : groups.number ? 'number' : groups.string ? 'string' : text;
    words.push({ kind: kind === '?.' ? '.' : kind, text, from: index, to: index + text.length });
  }
  return words;
}
