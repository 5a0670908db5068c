import type { Diagnostic } from '../../../../model/diagnostic.ts';
import { layoutProblem } from '../../../common/assist/layout.ts';
import type { NodeOf } from '../../syntax/ast.ts';
import { type Analysis, hasOperator } from '../analysis.ts';
import { changeTo, type Finding, finding, remedy, replace } from '../finding.ts';
import { TAKES_LAYOUT } from '../library.ts';

/** A character written by its number as Go would read it, or any other escape. */
const ESCAPE = /\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|[0av])|[\s\S])/g;
const KNOWN_ESCAPE = /^\\[bfnrt\\"'/]$/;
const CONTROL_LETTERS: Readonly<Record<string, number>> = { a: 7, v: 11 };

/** An expression for the character, which both generations run. */
function characterCode(escaped: string): string {
  const code =
    CONTROL_LETTERS[escaped] ?? (/^\d/.test(escaped) ? Number.parseInt(escaped, 8) : Number(`0x${escaped.slice(1)}`));
  const hex = `0x${code.toString(16).toUpperCase().padStart(2, '0')}`;
  // toChar writes UTF-8, which is two bytes from 0x80 on.
  return code < 0x80 || /^u/i.test(escaped) ? `toChar(${hex})` : `toString(make([]byte) + ${hex})`;
}

function escapes(analysis: Analysis, node: NodeOf<'string'>): Finding[] {
  const text = analysis.text(node);
  const quote = text[0];
  const unknown = quote === '`' ? undefined : text.match(ESCAPE)?.find((found) => !KNOWN_ESCAPE.test(found));
  if (!unknown) return [];
  const pieces = [''];
  let at = 1;
  for (const { 0: found, 1: numbered, index } of text.matchAll(ESCAPE)) {
    pieces[pieces.length - 1] +=
      text.slice(at, index) + (numbered ? '' : KNOWN_ESCAPE.test(found) ? found : `\\${found}`);
    if (numbered) pieces.push(characterCode(numbered), '');
    at = index + found.length;
  }
  pieces[pieces.length - 1] += text.slice(at, -1);
  const terms = pieces.flatMap((piece, index) => (index % 2 === 1 ? [piece] : piece ? [quote + piece + quote] : []));
  const parent = analysis.parentOf(node);
  const isOperand = terms.length > 1 && parent && (hasOperator(parent) || 'object' in parent);
  const rewritten = isOperand ? `(${terms.join(' + ')})` : terms.join(' + ');
  const fix = remedy(
    pieces.length > 1 ? 'Build the character from its number' : 'Keep the backslash',
    replace(node, rewritten),
  );
  return [
    finding('trap', node, `anko drops the backslash of ${unknown}, and keeps the text ${unknown.slice(1)}.`, fix),
  ];
}

function leadingZero(analysis: Analysis, node: NodeOf<'int'>): Finding[] {
  const [, sign, digits] = /^(-?)\s*0+([1-7][0-7]+)$/.exec(analysis.text(node)) ?? [];
  if (!digits) return [];
  const [decimal, octal] = [`${sign}${digits}`, `${sign}${BigInt(`0o${digits}`)}`];
  return [
    finding(
      'trap',
      node,
      `anko has no octal numbers: ${analysis.text(node)} is ${decimal}, where Go reads ${octal}.`,
      changeTo(node, decimal),
      remedy(`Change to ${octal}, its octal value`, replace(node, octal)),
    ),
  ];
}

export function checkLiterals(analysis: Analysis): Finding[] {
  return [
    ...analysis.all('string').flatMap((node) => escapes(analysis, node)),
    ...analysis.all('int').flatMap((node) => leadingZero(analysis, node)),
  ];
}

export function checkLayouts(analysis: Analysis): Diagnostic[] {
  const layouts = analysis
    .all('call')
    .flatMap((call) =>
      call.args[0] && TAKES_LAYOUT.test(analysis.calleeOf(call) ?? '') ? [analysis.resolve(call.args[0])] : [],
    );
  return [...new Set(layouts)].flatMap((node) =>
    node.kind === 'string' ? (layoutProblem({ text: node.value, from: node.from + 1, to: node.to - 1 }) ?? []) : [],
  );
}
