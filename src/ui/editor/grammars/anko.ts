import type { languages } from 'monaco-editor/editor';
import { BRACKETS, closingPairs } from './pairs.ts';

export const configuration: languages.LanguageConfiguration = {
  comments: { lineComment: '#', blockComment: ['/*', '*/'] },
  brackets: BRACKETS,
  autoClosingPairs: closingPairs(['"', "'", '`']),
  surroundingPairs: closingPairs(['"', "'", '`']),
  indentationRules: {
    increaseIndentPattern: /^[^#]*[{[(]\s*$|^\s*(case\b.*|default\s*):\s*$/,
    decreaseIndentPattern: /^\s*([}\])]|(case\b.*|default\s*):\s*$)/,
  },
};

const quoted = (quote: string): languages.IMonarchLanguageRule[] => [
  [new RegExp(`[^\\\\${quote}]+$`), 'string', '@pop'],
  [new RegExp(`[^\\\\${quote}]+`), 'string'],
  [/\\[bfnrt\\"']/, 'string.escape'],
  // anko drops the backslash of every other escape.
  [/\\.?/, 'string.escape.invalid'],
  [new RegExp(quote), 'string', '@pop'],
];

export const language: languages.IMonarchLanguage = {
  tokenPostfix: '.anko',
  keywords: `break case catch chan close continue default defer delete else false finally for func go if import in len
    make map module new nil return struct switch throw true try type var`.split(/\s+/),
  tokenizer: {
    root: [
      [/(#|\/\/).*/, 'comment'],
      [/\/\*/, 'comment', '@comment'],
      [/(\.)([A-Za-z_]\w*)/, ['delimiter', 'identifier']],
      [/[A-Za-z_\u00aa-\uffff][\w\u00aa-\uffff]*/, { cases: { '@keywords': 'keyword', '@default': 'identifier' } }],
      [/0[xX][\da-fA-F]+/, 'number.hex'],
      [/0[bB][01]+/, 'number.binary'],
      [/\d+(\.\d*)?([eE][+-]?\d+)?/, 'number'],
      [/["']$/, 'string'],
      [/"/, 'string', '@double'],
      [/'/, 'string', '@single'],
      [/`/, 'string', '@raw'],
      [/[{}()[\]]/, '@brackets'],
      [/[-+*%&|^=!<>?:/]/, 'operator'],
      [/[;,.]/, 'delimiter'],
    ],
    comment: [
      [/\*\//, 'comment', '@pop'],
      [/[^*]+|\*/, 'comment'],
    ],
    double: quoted('"'),
    single: quoted("'"),
    raw: [
      [/[^`]+/, 'string'],
      [/`/, 'string', '@pop'],
    ],
  },
};
