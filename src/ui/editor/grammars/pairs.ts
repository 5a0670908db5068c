import type { languages } from 'monaco-editor/editor';

export const BRACKETS: languages.CharacterPair[] = [
  ['{', '}'],
  ['[', ']'],
  ['(', ')'],
];

export function closingPairs(quotes: string[]): languages.IAutoClosingPairConditional[] {
  return [
    ...BRACKETS.map(([open, close]) => ({ open, close })),
    ...quotes.map((quote) => ({ open: quote, close: quote, notIn: ['string', 'comment'] })),
  ];
}
