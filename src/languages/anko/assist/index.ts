import type { Assistant, Cursor } from '../../../model/assistant.ts';
import { type Direction, ENTRY_FUNCTIONS } from '../../common/assist/contract.ts';
import { type Entries, type Entry, explainNames, phrases } from '../../common/assist/entry.ts';
import { layoutHover } from '../../common/assist/layout.ts';
import type { Word } from '../../common/assist/outline.ts';
import { hostEntries } from '../../common/assist/sample.ts';
import { scriptAssistant } from '../../common/assist/script-assistant.ts';
import type { Evaluate } from '../../common/assist/script-view.ts';
import { KEYWORDS, tokenize } from '../syntax/lexer.ts';
import { Declared } from './declared.ts';
import { GLOBALS, IMPORT_SNIPPETS, valueOfType } from './library.ts';

const SNIPPETS = {
  'for each': 'for item in $1 {\n\t$0\n}',
  'for counting': 'for i = 0; i < $1; i++ {\n\t$0\n}',
  'try catch': 'try {\n\t$0\n} catch err {\n\t\n}',
  ...IMPORT_SNIPPETS,
};

/** Outside a call that takes a layout, only a string that is plainly one is explained as one. */
const PLAINLY_A_LAYOUT = /2006|15:?04|0102|YYYY|yyyy/;

function words(source: string): Word[] {
  // The keywords that are written like calls are helped as functions.
  return tokenize(source).map((token) => (GLOBALS.has(token.kind) ? { ...token, kind: 'name' } : token));
}

function stringEntry(text: string): Entry {
  return { kind: 'constant', sample: text, hoverLiteral: PLAINLY_A_LAYOUT.test(text) ? layoutHover : undefined };
}

function readNames(direction: Direction, { source, context }: Cursor, evaluate: Evaluate): (offset: number) => Entries {
  const hosts = new Map(hostEntries(direction, context));
  const message = hosts.get('incomingMsg');
  if (message) hosts.set('incomingMsg', { ...message, ...valueOfType('[]uint8') });
  const declared = new Declared(source, evaluate);
  // Scripts set the host's variables to placeholders first, so for those the host's word counts.
  return (offset) => explainNames(new Map([...GLOBALS, ...declared.at(offset), ...hosts]), ENTRY_FUNCTIONS[direction]);
}

function assistantFor(direction: Direction): Assistant {
  const entries = Object.keys(ENTRY_FUNCTIONS[direction]).map((name) => [
    `func ${name}`,
    `func ${name}() {\n\treturn $0\n}`,
  ]);
  return scriptAssistant({
    words,
    phrases: phrases([...KEYWORDS].join(' '), { ...SNIPPETS, ...Object.fromEntries(entries) }),
    stringEntry,
    names: (cursor, evaluate) => readNames(direction, cursor, evaluate),
  });
}

export const ankoAssistant = assistantFor('inbound');
export const ankoCommandAssistant = assistantFor('command');
