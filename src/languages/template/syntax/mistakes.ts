import type { Fix } from '../../../model/diagnostic.ts';
import { spellingFixes } from '../../common/assist/spelling.ts';
import { FUNCTIONS } from '../functions.ts';
import type { Operand } from './ast.ts';
import { TemplateSyntaxError, type Token } from './scanner.ts';

const HINTS: [RegExp, string][] = [
  [/^(?:[=!]=|[<>])/, 'Compare with eq, ne, lt, le, gt or ge, written first: gt .a 5.0.'],
  [/^(?:&&|\|\||!)/, 'Use and, or and not, written first: and .a .b.'],
  [/^\/\*/, 'A comment must start right after {{.'],
  [/^[+*/%-]/, 'Templates have no arithmetic. Use a script to compute a value.'],
  [/^["'`]/, 'The quote is not closed.'],
  [/^\(/, 'Arguments follow a function after a space: len .list.'],
  [/^\.(?!\w)/, 'A name must follow the dot.'],
  [/^,/, 'Spaces separate arguments.'],
  [/^=/, 'Put spaces around =, and a variable before it.'],
  [/^\{/, 'Put a space between a JSON brace and the {{ after it.'],
];
const LOOKAHEAD = 200;

/** Explains a token that cannot stand where it does. `previous` is the operand that it touches. */
export function unexpected(source: string, token: Token, previous?: Operand): TemplateSyntaxError {
  const rest = source.slice(token.from, token.from + LOOKAHEAD);
  const hint = HINTS.find(([pattern]) => pattern.test(rest))?.[1] ?? '';
  return (
    (previous && keyMistake(source, previous, rest)) ??
    new TemplateSyntaxError(`Unexpected ${token.text} here. ${hint}`.trim(), token)
  );
}

/** `.list[0]`, `.a-b` and `.output.1.3.6` all need `index`. */
function keyMistake(source: string, operand: Operand, rest: string): TemplateSyntaxError | undefined {
  const suggestIndex = (baseEnd: number, key: string, taken: string, message: string): TemplateSyntaxError => {
    const range = { from: operand.from, to: operand.to + taken.length };
    const insert = `(index ${source.slice(operand.from, baseEnd) || '.'} ${key})`;
    return new TemplateSyntaxError(message, range, [{ title: `Change to ${insert}`, edits: [{ ...range, insert }] }]);
  };
  const [brackets, subscript] = /^\[([^\]]+)\]/.exec(rest) ?? [];
  if (brackets && subscript)
    return suggestIndex(operand.to, subscript, brackets, 'Templates have no brackets. Use index.');
  const digits = /^(?:\.\d+)+/.exec(rest)?.[0];
  if (digits) {
    const key = digits.lastIndexOf('.') === 0 ? digits.slice(1) : `"${digits.slice(1)}"`;
    return suggestIndex(operand.to, key, digits, 'A name after a dot cannot start with a digit. Use index.');
  }
  const dashed = /^(?:-[A-Za-z]\w*)+/.exec(rest)?.[0];
  const step = operand.kind === 'field' ? operand.steps.at(-1) : undefined;
  if (!dashed || !step) return undefined;
  return suggestIndex(
    step.from - 1,
    `"${step.name}${dashed}"`,
    dashed,
    'A name after a dot cannot hold a dash. Use index.',
  );
}

export function unknownFunction(token: Token): TemplateSyntaxError {
  const { text, from, to } = token;
  const asField: Fix = { title: `Change to .${text}`, edits: [{ from, to: from, insert: '.' }] };
  const fixes = [...spellingFixes(text, { from, to }, Object.keys(FUNCTIONS)), asField];
  return new TemplateSyntaxError(
    `There is no function ${text}. Data is read with a dot before its name.`,
    token,
    fixes,
  );
}
