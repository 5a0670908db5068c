import type { languages } from 'monaco-editor/editor';
import { BRACKETS, closingPairs } from './pairs.ts';

export const configuration: languages.LanguageConfiguration = {
  comments: { blockComment: ['{{/*', '*/}}'] },
  brackets: BRACKETS,
  autoClosingPairs: closingPairs(['"', '`']),
  surroundingPairs: closingPairs(['"', '`']),
  autoCloseBefore: '"}]),: \n\t',
};

/** Go templates, with the text around the actions coloured as JSON. */
export const language: languages.IMonarchLanguage = {
  tokenPostfix: '.template',
  keywords: 'block break continue define else end false if nil range template true with'.split(' '),
  number: /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/,
  tokenizer: {
    root: [
      { include: '@opening' },
      [/"(?:[^"\\{]|\\.)*"(?=\s*:)/, 'string.key.json'],
      [/"$/, 'string.value.json'],
      [/"/, 'string.value.json', '@text'],
      [/@number/, 'number'],
      [/\w+/, { cases: { 'true|false|null': 'keyword', '@default': '' } }],
      [/[{}[\]]/, '@brackets'],
      [/[:,]/, 'delimiter'],
    ],
    opening: [
      [/\{\{(- )?\/\*/, 'comment', '@comment'],
      [/\{\{(-(?=\s))?/, 'metatag', '@action'],
    ],
    text: [
      { include: '@opening' },
      [/"|[^"\\{]+$/, 'string.value.json', '@pop'],
      [/\\[^{]/, 'string.escape'],
      [/[^"\\{]+|./, 'string.value.json'],
    ],
    comment: [
      [/\*\/( -)?\}\}/, 'comment', '@pop'],
      [/[^*]+|\*/, 'comment'],
    ],
    action: [
      [/-?\}\}/, 'metatag', '@pop'],
      [/"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?/, 'string'],
      [/`/, 'string', '@raw'],
      [/-?0[xXbBoO][\da-fA-F_]+|@number/, 'number'],
      [/[$.][\w\u00aa-\uffff]*/, 'variable'],
      [/\w+/, { cases: { '@keywords': 'keyword', '@default': 'predefined' } }],
      [/:=|[=|]/, 'operator'],
      [/[(),]/, 'delimiter'],
    ],
    raw: [
      [/[^`]+/, 'string'],
      [/`/, 'string', '@pop'],
    ],
  },
};
