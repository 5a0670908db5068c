import { type Expression, type Node, withoutParens } from '../../syntax/ast.ts';
import type { Analysis } from '../analysis.ts';
import { convert, type Finding } from '../finding.ts';
import { type Operand, operandOf } from '../operand.ts';
import { checkOperation, checkUnary, type Operation, sidesOf, unsignedNumber } from './arithmetic.ts';
import { checkSubscript, nilComparedWith } from './subscripts.ts';
import { checkTest, testsOf } from './truth.ts';

// The rules on values are the same whether the types come from inference or from a run.

/** A node whose two operands, or whose owner and index, are of these sorts. */
function checkPair(analysis: Analysis, node: Node, left: Operand, right: Operand): Finding[] {
  if (node.kind === 'binary' || node.kind === 'update') return checkOperation(analysis, node, left, right);
  return node.kind === 'index' || node.kind === 'slice' ? checkSubscript(analysis, node, left, right) : [];
}

/** An expression that gives a value of this sort to a test or to `make`. */
function checkUse(analysis: Analysis, node: Expression, operand: Operand): Finding[] {
  const { user, held } = analysis.userOf(node);
  if (user?.kind === 'make')
    return operand === 'unsigned' ? [unsignedNumber(analysis, held, convert(held, 'toInt'))] : [];
  return user && (user.kind === 'if' || testsOf(user).includes(held)) ? checkTest(analysis, held, operand) : [];
}

function inferOperation(analysis: Analysis, node: Operation): Finding[] {
  const sides = sidesOf(node);
  const [a, b] = sides.map(withoutParens);
  if (a?.kind === 'int' && b?.kind === 'int') return checkPair(analysis, node, 'int64', operandOf(b.value, a.value));
  const [left, right] = sides.map((side) => analysis.operandOf(side));
  if (left && right) return checkPair(analysis, node, left, right);
  // An unsigned number counts as 0 whatever it meets, unless it is added to a list or to text.
  const isSure = left === 'unsigned' || (right === 'unsigned' && node.operator !== '+');
  return isSure ? checkPair(analysis, node, left ?? 'int64', right ?? 'int64') : [];
}

/** What inference finds for the site that a run would report at this node. */
function inferAt(analysis: Analysis, node: Node): Finding[] {
  if (node.kind === 'binary' || node.kind === 'update') return inferOperation(analysis, node);
  if (node.kind === 'slice') return checkPair(analysis, node, 'list', 'int64');
  if (node.kind === 'unary') return checkUnary(analysis, node, analysis.operandOf(node.operand) ?? 'other');
  if (node.kind !== 'index') return [];
  const key = analysis.operandOf(node.index);
  const isText = key === 'string' || key === 'word';
  const owner = analysis.operandOf(node.object) ?? (isText ? 'map' : undefined);
  // Comparing with nil shows that the key is expected to be missing at times.
  const expectsMissing = owner === 'map' && (isText || !key) && nilComparedWith(analysis, node);
  return owner ? checkPair(analysis, node, owner, expectsMissing ? 'missingKey' : (key ?? 'string')) : [];
}

function inferUse(analysis: Analysis, node: Expression): Finding[] {
  const operand = analysis.operandOf(node);
  return operand ? checkUse(analysis, node, operand) : [];
}

export function checkValues(analysis: Analysis): Finding[] {
  const nodes = (['binary', 'update', 'unary', 'index', 'slice', 'if', 'for', 'ternary'] as const).flatMap(
    (kind): Node[] => analysis.all(kind),
  );
  const used = [...nodes.flatMap(testsOf), ...analysis.all('make').flatMap(({ sizes }) => sizes)];
  return [...nodes.flatMap((node) => inferAt(analysis, node)), ...used.flatMap((node) => inferUse(analysis, node))];
}

function without(known: Finding[], observed: Finding[]): Finding[] {
  return observed.filter(({ kind }) => !known.some((other) => other.kind === kind));
}

/** What a run has shown at a node, less what was known without it. */
export function checkObserved(analysis: Analysis, node: Expression, left: Operand, right?: Operand): Finding[] {
  if (right) return without(inferAt(analysis, node), checkPair(analysis, node, left, right));
  // An int64 or a float64 at `-x` is its result, on the way to a test. Any other sort is what it was given.
  const isGiven = node.kind === 'unary' && /[-^]/.test(node.operator) && left !== 'int64' && left !== 'float64';
  if (isGiven) return without(inferAt(analysis, node), checkUnary(analysis, node, left));
  return without(inferUse(analysis, node), checkUse(analysis, node, left));
}
