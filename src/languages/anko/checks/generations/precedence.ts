import type { Expression } from '../../syntax/ast.ts';
import type { Analysis } from '../analysis.ts';
import { type Finding, finding, remedy, wrap } from '../finding.ts';

/** In 2018, loosest first. `|` and `&` have no rank there: beside one of them, the later operator is applied first. */
const RANKS_2018 = ['?', '||', '&&', 'in', '== !=', '< <= > >= << >>', '+ -', '* / %', 'prefix'];
const RANKS = new Map(RANKS_2018.flatMap((operators, rank) => operators.split(' ').map((name) => [name, rank])));

/** Whether the anko of 2018 applies `earlier` first in `a earlier b later c`. */
function appliesFirst(earlier: string, later: string): boolean {
  const [a, b] = [RANKS.get(earlier), RANKS.get(later)];
  if (a === undefined || b === undefined) return false;
  return a > b || (a === b && later !== '?' && later !== 'in');
}

const isEquality = (operator: string): boolean => operator === '==' || operator === '!=';

interface Edge {
  node: Expression;
  operator: string;
  /** The operand on that edge, if there is more of it. */
  next?: Expression;
}

/** The operator at the right edge of an expression, which is still open when the next one is read. */
function lastOperator(analysis: Analysis, node: Expression): Edge | undefined {
  if (node.kind === 'binary') return { node, operator: node.operator, next: node.right };
  if (node.kind === 'unary' && /[-!^]/.test(node.operator)) return { node, operator: 'prefix', next: node.operand };
  const isNegative = (node.kind === 'int' || node.kind === 'float') && analysis.source[node.from] === '-';
  return isNegative ? { node, operator: 'prefix' } : undefined;
}

function firstOperator(node: Expression): Edge | undefined {
  if (node.kind === 'binary') return { node, operator: node.operator, next: node.left };
  const isStep = node.kind === 'update' && node.value.from === node.operatorRange.from;
  return isStep ? { node, operator: node.operator } : undefined;
}

function regrouped(analysis: Analysis, { node }: Edge, other: string): Finding {
  const quoted = analysis.quote(node);
  const message = `Today's anko works out ${quoted} before the ${other} beside it. The anko of 2018 applies the ${other} first.`;
  return finding('differs', node, message, remedy('Add parentheses', wrap(node, '(', ')')));
}

function checkLeft(analysis: Analysis, left: Expression, operator: string): Finding[] {
  for (let edge = lastOperator(analysis, left); edge; edge = edge.next && lastOperator(analysis, edge.next)) {
    if (isEquality(edge.operator) && isEquality(operator)) {
      const fix = remedy('Add parentheses', wrap(edge.node, '(', ')'));
      return [finding('newer', edge.node, 'The anko of 2018 does not take two tests for equality in a row.', fix)];
    }
    // A row of | or of & gives the same, however it is grouped.
    const isSameBitwise = edge.operator === operator && !RANKS.has(operator);
    if (!isSameBitwise && !appliesFirst(edge.operator, operator)) return [regrouped(analysis, edge, operator)];
  }
  return [];
}

function checkRight(analysis: Analysis, operator: string, right: Expression): Finding[] {
  for (let edge = firstOperator(right); edge; edge = edge.next && firstOperator(edge.next)) {
    if (appliesFirst(operator, edge.operator)) return [regrouped(analysis, edge, operator)];
  }
  return [];
}

/** Finds each operand that the anko of 2018 would not keep together. */
export function checkPrecedence(analysis: Analysis): Finding[] {
  return [
    ...analysis
      .all('binary')
      .filter(({ operator }) => operator !== '??')
      .flatMap(({ left, operator, right }) => [
        ...checkLeft(analysis, left, operator),
        ...checkRight(analysis, operator, right),
      ]),
    ...analysis.all('ternary').flatMap(({ condition }) => checkLeft(analysis, condition, '?')),
  ];
}
