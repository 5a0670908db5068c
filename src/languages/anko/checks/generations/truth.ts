import { type Expression, type Node, type NodeOf, walk, withoutParens } from '../../syntax/ast.ts';
import { type Analysis, contains, hasOperator } from '../analysis.ts';
import { type Finding, finding, type Remedy, remedy, replace, wrap } from '../finding.ts';
import type { Operand } from '../operand.ts';

/** Values that only today's anko takes as true, and the comparison that says the same on both. */
const COMPARISONS: Partial<Record<Operand, [before: string, after: string]>> = {
  unsigned: ['toInt(', ') != 0'],
  list: ['len(', ') > 0'],
  map: ['len(', ') > 0'],
};

const FALSE_IN_2018: Partial<Record<Operand, string>> = {
  unsigned: 'every byte and unsigned number',
  list: 'every list',
  map: 'every map',
  word: 'text other than "true" or a whole number',
};

function isLogical(node: Node | undefined): node is NodeOf<'binary'> {
  return node?.kind === 'binary' && (node.operator === '&&' || node.operator === '||');
}

/** The children of a node that are tested for truth. */
export function testsOf(node: Node): Expression[] {
  if (node.kind === 'if') return node.branches.map(({ condition }) => condition);
  if (node.kind === 'for' || node.kind === 'ternary') return node.condition ? [node.condition] : [];
  if (node.kind === 'unary') return node.operator === '!' ? [node.operand] : [];
  return isLogical(node) ? [node.left, node.right] : [];
}

/** Whether nothing but its truth is ever looked at. */
function isOnlyTested(analysis: Analysis, node: Expression): boolean {
  const { user, held } = analysis.userOf(node);
  if (isLogical(user)) return isOnlyTested(analysis, user);
  return user?.kind === 'if' || (user !== undefined && testsOf(user).includes(held));
}

export function truthRemedy(analysis: Analysis, node: Expression, operand: Operand): Remedy {
  const [open, close] = hasOperator(node) ? ['(', ')'] : ['', ''];
  const zero = operand === 'word' ? '""' : /^(int64|narrowInt)$/.test(operand) ? '0' : undefined;
  const comparison = COMPARISONS[operand] ?? (zero ? [open, `${close} != ${zero}`] : undefined);
  const parent = analysis.parentOf(node);
  const [outerOpen, outerClose] = parent && hasOperator(parent) && !isLogical(parent) ? ['(', ')'] : ['', ''];
  if (!comparison) return remedy('Turn it into true or false', wrap(node, '!!(', ')'));
  return remedy('Compare explicitly', wrap(node, outerOpen + comparison[0], comparison[1] + outerClose));
}

export function checkTest(analysis: Analysis, node: Expression, operand: Operand): Finding[] {
  const falseIn2018 = FALSE_IN_2018[operand];
  if (operand === 'bool' || (!falseIn2018 && isOnlyTested(analysis, node))) return [];
  const quoted = analysis.quote(node);
  const message = falseIn2018
    ? `The anko of 2018 takes ${falseIn2018} as false, such as ${quoted}.`
    : `In the anko of 2018, && and || give one of their sides, such as ${quoted}. Today they give true or false.`;
  return [finding('differs', node, message, truthRemedy(analysis, node, operand))];
}

/** Whether it changes a variable, itself or in a function of the script that it calls. */
function hasEffect(analysis: Analysis, node: Expression, effects: Map<Node, boolean>): boolean {
  const changesOutside = (func: NodeOf<'func'>): boolean =>
    [
      ...analysis.within(func.body, 'assign').flatMap(({ targets }) => targets),
      ...analysis.within(func.body, 'update').map(({ target }) => target),
    ].some((target) => analysis.variablesOf(target).some(({ scope }) => !contains(func, scope.node)));
  const callsWithEffect = ({ callee }: NodeOf<'call'>): boolean => {
    const func = analysis.resolve(callee);
    if (func.kind === 'func' && !effects.has(func)) effects.set(func, changesOutside(func));
    return effects.get(func) ?? false;
  };
  return analysis.within(node, 'update').length > 0 || analysis.within(node, 'call').some(callsWithEffect);
}

/** Whether the right side uses what the left side makes sure of: a length, a nil or a zero. */
function isGuarded(analysis: Analysis, { left, right }: NodeOf<'binary'>): boolean {
  const needs = new Set<string>();
  walk(right, (node) => {
    if (node.kind === 'index' || node.kind === 'slice') needs.add(`len ${analysis.text(node.object)}`);
    if ('object' in node) needs.add(`nil ${analysis.text(node.object)}`);
    if (node.kind === 'len') needs.add(`nil ${analysis.text(node.argument)}`);
    if (node.kind === 'binary' && node.operator === '%') needs.add(`int ${analysis.text(node.right)}`);
  });
  let guarded = false;
  walk(left, (node) => {
    if (node.kind === 'len') guarded ||= needs.has(`len ${analysis.text(node.argument)}`);
    if (node.kind === 'binary') guarded ||= needs.has(`${node.right.kind} ${analysis.text(withoutParens(node.left))}`);
    return needs.size > 0;
  });
  return guarded;
}

/** The anko of 2018 works out both sides of `&&` and `||`, whatever the left one gives. */
export function checkShortCircuits(analysis: Analysis): Finding[] {
  const effects = new Map<Node, boolean>();
  return analysis
    .all('binary')
    .filter(isLogical)
    .flatMap((node) => {
      const changesSomething = hasEffect(analysis, node.right, effects);
      if (!changesSomething && !isGuarded(analysis, node)) return [];
      const { operator, operatorRange, right } = node;
      const isBool = analysis.operandOf(right) === 'bool' || isOnlyTested(analysis, node);
      const fix = remedy(
        'Write it with ? :',
        wrap(node, '(', operator === '&&' ? ' : false)' : ')'),
        replace(operatorRange, operator === '&&' ? '?' : '? true :'),
        ...(isBool ? [] : [wrap(right, '!!(', ')')]),
      );
      const always = `The anko of 2018 works out the right side of ${operator} even when the left side decides`;
      return changesSomething
        ? [finding('differs', operatorRange, `${always}, and ${analysis.quote(right)} changes a variable.`, fix)]
        : [finding('fragile', operatorRange, `${always}, so ${analysis.quote(right)} can fail there.`, fix)];
    });
}
