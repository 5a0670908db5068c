import type { Fix, Range } from '../../../model/diagnostic.ts';
import type { Text } from './ast.ts';

export class TemplateSyntaxError extends Error {
  constructor(
    message: string,
    readonly range: Range,
    readonly fixes: Fix[] = [],
  ) {
    super(message);
  }
}

export interface Token extends Range {
  kind: 'string' | 'character' | 'number' | 'field' | 'variable' | 'word' | 'symbol';
  text: string;
}

/** `{{ … }}`. A comment is left out, unless it has a fault. */
export interface Tag extends Range {
  kind: 'tag';
  tokens: Token[];
  fault?: TemplateSyntaxError;
}

export const NAME_PART = '[\\p{L}\\p{Nd}_]';
const SPACES = ' \t\r\n';
const NUMBER =
  '(?:0[xX][\\da-fA-F_]*(?:\\.[\\da-fA-F_]*)?(?:[pP][+-]?[\\d_]*)?|0[oObB][\\d_]*|(?=\\.?\\d)[\\d_]*(?:\\.[\\d_]*)?(?:[eE][+-]?[\\d_]*)?)';

const TOKEN_PATTERNS: [Token['kind'], string][] = [
  ['string', '"(?:[^"\\\\\\n]|\\\\[^\\n])*"|`[^`]*`'],
  ['character', "'(?:[^'\\\\\\n]|\\\\[^\\n])*'"],
  ['number', `[+-]?${NUMBER}(?:[+-]${NUMBER})?${NAME_PART}*`],
  ['field', `\\.${NAME_PART}*`],
  ['variable', `\\$${NAME_PART}*`],
  ['word', `${NAME_PART}+`],
  ['symbol', ':=|[^]'],
];
const TOKEN = new RegExp(TOKEN_PATTERNS.map(([, pattern]) => `(${pattern})`).join('|'), 'uy');

/** Cuts the source into text and tags. A broken tag ends where the next one starts, so that its fault stays local. */
export function scan(source: string): (Text | Tag)[] {
  const pieces: (Text | Tag)[] = [];
  for (let at = 0; at < source.length; ) {
    const found = source.indexOf('{{', at);
    const open = found === -1 ? source.length : found;
    const trims = source[open + 2] === '-' && isSpace(source[open + 3]);
    let end = open;
    while (trims && end > at && isSpace(source[end - 1])) end--;
    if (end > at) pieces.push({ kind: 'text', from: at, to: end, text: source.slice(at, end) });
    if (found === -1) break;

    const start = open + (trims ? 4 : 2);
    const isComment = source.startsWith('/*', start);
    const tag = isComment ? scanComment(source, open, start) : scanAction(source, open, start);
    if (!isComment || tag.fault) pieces.push(tag);
    at = tag.to;
    if (source.endsWith('-}}', at)) at = skipSpaces(source, at);
  }
  return pieces;
}

function isSpace(character: string | undefined): boolean {
  return character !== undefined && SPACES.includes(character);
}

function skipSpaces(source: string, from: number): number {
  let at = from;
  while (isSpace(source[at])) at++;
  return at;
}

/** The end of the closing braces, if they stand here. */
function closeAt(source: string, at: number): number | undefined {
  if (source.startsWith('}}', at)) return at + 2;
  return isSpace(source[at]) && source.startsWith('-}}', at + 1) ? at + 4 : undefined;
}

function scanComment(source: string, from: number, start: number): Tag {
  const end = source.indexOf('*/', start + 2);
  const close = end === -1 ? undefined : closeAt(source, end + 2);
  if (close !== undefined) return { kind: 'tag', from, to: close, tokens: [] };
  const fault = new TemplateSyntaxError('A comment must end with */}}, or with */ -}}.', { from, to: start + 2 });
  return { kind: 'tag', from, to: end === -1 ? source.length : end + 2, tokens: [], fault };
}

function scanAction(source: string, from: number, start: number): Tag {
  const tokens: Token[] = [];
  let at = start;
  while (at < source.length && !source.startsWith('{{', at)) {
    const close = closeAt(source, at);
    if (close !== undefined) return { kind: 'tag', from, to: close, tokens };
    if (isSpace(source[at])) {
      at++;
      continue;
    }
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(source) as RegExpExecArray;
    const [kind] = TOKEN_PATTERNS.find((_, index) => match[index + 1] !== undefined) as [Token['kind'], string];
    tokens.push({ kind, text: match[0], from: at, to: TOKEN.lastIndex });
    at = TOKEN.lastIndex;
  }
  return { kind: 'tag', from, to: at, tokens, fault: unclosed(from, tokens) };
}

function unclosed(from: number, tokens: Token[]): TemplateSyntaxError {
  const brace = tokens.find(({ text }) => text === '}');
  const fixes = brace ? [{ title: 'Close it', edits: [{ from: brace.from, to: brace.to, insert: '}}' }] }] : [];
  return new TemplateSyntaxError('This action has no closing }}.', { from, to: from + 2 }, fixes);
}
