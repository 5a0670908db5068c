import type { Range } from '../../../model/diagnostic.ts';

export const KEYWORDS: ReadonlySet<string> = new Set(
  `break case catch chan close continue default defer delete else false finally for func go if import in len make map
  module new nil return struct switch throw true try type var`.split(/\s+/),
);

export interface Token extends Range {
  /** `name`, `number`, `string`, `end`, `unknown`, or else the keyword, operator or line break itself. */
  kind: string;
  text: string;
  /** Why anko would not read it. */
  fault?: string;
}

const BLANK = /[ \t\r]+|(?:#|\/\/)[^\n]*|\/\*[\s\S]*?\*\//y;
const WORD = /[\p{L}_][\p{L}_0-9]*/uy;
/** Letters that follow belong to it, so that `12ab` is one bad number. */
const NUMBER = /(?:0[xX][0-9a-fA-F]*|\d(?:[eE][+-]?|[\d.])*)[\p{L}_0-9]*/uy;
const OPERATOR = /\.\.\.|\?\?|\+\+|--|<<|>>|<-|&&|\|\||[-+*/&|=!<>]=|[-+*/%&|^=!<>?:;,.()[\]{}\n]/y;
const ESCAPES: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

/** Leaves out blanks and comments. The last token is `end`. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  while (at < source.length) {
    const blankEnd = matchEnd(BLANK, source, at);
    if (blankEnd) at = blankEnd;
    else {
      const token = tokenAt(source, at);
      tokens.push(token);
      at = token.to;
    }
  }
  tokens.push({ kind: 'end', text: '', from: at, to: at });
  return tokens;
}

/** After a backslash anko knows five letters. Any other character stands for itself, so `\x02` is `x02`. */
export function stringValue({ text, fault }: Token): string {
  const body = text.slice(1, fault ? undefined : -1);
  return text[0] === '`' ? body : body.replace(/\\([\s\S])/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

function matchEnd(pattern: RegExp, source: string, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.test(source) ? pattern.lastIndex : undefined;
}

function tokenAt(source: string, from: number): Token {
  const token = (kind: string | undefined, to: number, fault?: string): Token => {
    const text = source.slice(from, to);
    return { kind: kind ?? text, text, from, to, fault };
  };
  const first = String.fromCodePoint(source.codePointAt(from) as number);
  if (first === '"' || first === "'" || first === '`') {
    const end = stringEnd(source, from);
    if (source[end] === first) return token('string', end + 1);
    return token('string', end, `This string has no closing ${first}.`);
  }
  if (source.startsWith('/*', from)) return token('unknown', source.length, 'This comment has no closing */.');

  const wordEnd = matchEnd(WORD, source, from);
  if (wordEnd) return token(KEYWORDS.has(source.slice(from, wordEnd)) ? undefined : 'name', wordEnd);
  const numberEnd = matchEnd(NUMBER, source, from);
  if (numberEnd) return token('number', numberEnd);
  const operatorEnd = matchEnd(OPERATOR, source, from);
  if (operatorEnd) return token(undefined, operatorEnd);
  const code = (first.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0');
  const shown = /[\p{C}\p{Z}]/u.test(first) ? `the invisible character U+${code}` : `the character ${first}`;
  return token('unknown', from + first.length, `anko does not accept ${shown} outside a string.`);
}

/** Where the closing quote is, or should be. */
function stringEnd(source: string, from: number): number {
  const quote = source[from];
  const raw = quote === '`';
  let at = from + 1;
  while (at < source.length && source[at] !== quote && (raw || source[at] !== '\n')) {
    at += !raw && source[at] === '\\' ? 2 : 1;
  }
  return Math.min(at, source.length);
}
