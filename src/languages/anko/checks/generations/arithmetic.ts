import type { Expression, NodeOf } from '../../syntax/ast.ts';
import type { Analysis } from '../analysis.ts';
import { type Change, convert, type Finding, finding, type Remedy, remedy, replace, wrap } from '../finding.ts';
import type { Operand } from '../operand.ts';
import { truthRemedy } from './truth.ts';

export type Operation = NodeOf<'binary' | 'update'>;

/** What an operator turns both its operands into. */
type Mode = 'int' | 'float' | 'text';

interface Side {
  node: Expression;
  operand: Operand;
}

const CONVERSIONS = { int: 'toInt', float: 'toFloat', text: 'toString' };
const MODE_NAMES = { int: 'whole numbers', float: 'floats', text: 'text' };

const isText = (operand: Operand): boolean => operand === 'string' || operand === 'word' || operand === 'missingKey';
const isFloat = (operand: Operand): boolean => operand === 'float64' || operand === 'float32';
const isSigned = (operand: Operand): boolean => operand === 'int64' || operand === 'narrowInt' || operand === 'nearInt';
const isOrdering = (operator: string): boolean => /^[<>]=?$/.test(operator);

function modeIn2018(operator: string, left: Operand, right: Operand): Mode {
  if (operator === '/' || isOrdering(operator)) return 'float';
  if (operator === '+' && (isText(left) || isText(right))) return 'text';
  return /^[-+*]$/.test(operator) && (left === 'float64' || right === 'float64') ? 'float' : 'int';
}

/** Today a sum goes by its left side, unless that is a signed number. */
function modeToday(operator: string, left: Operand, right: Operand): Mode {
  if (operator === '-') return isFloat(left) || isFloat(right) ? 'float' : 'int';
  if (operator !== '+') return modeIn2018(operator, left, right);
  if (isText(left)) return 'text';
  if (!isFloat(left) && !isSigned(left)) return 'int';
  return isText(right) ? 'text' : isFloat(left) || isFloat(right) ? 'float' : 'int';
}

export function sidesOf(node: Operation): [Expression, Expression] {
  return node.kind === 'binary' ? [node.left, node.right] : [node.target, node.value];
}

/** The left side of `+=` cannot be wrapped, so the assignment is written out. */
function conversionOf(analysis: Analysis, node: Operation, side: Expression, mode: Mode): Change[] | undefined {
  const conversion = CONVERSIONS[mode];
  if (node.kind === 'binary' || side !== node.target) return [wrap(side, `${conversion}(`, ')')];
  const parent = analysis.parentOf(node);
  const [start] = parent?.kind === 'for' && parent.init?.kind === 'assign' ? parent.init.values : [];
  if (start) return [wrap(start, `${conversion}(`, ')')];
  if (parent?.kind !== 'expression') return undefined;
  const value = node.value.from === node.operatorRange.from ? '1' : analysis.operandText(node.value);
  const rest = ` = ${conversion}(${analysis.text(side)}) ${node.operator} ${value}`;
  return [replace({ from: side.to, to: node.to }, rest)];
}

function converting(analysis: Analysis, node: Operation, sides: Side[], mode: Mode): Remedy | undefined {
  const changes = sides.map((side) => conversionOf(analysis, node, side.node, mode));
  // Writing out an assignment replaces its value, so that is converted in a second step.
  const usable = changes[0]?.[0]?.instead ? changes.slice(0, 1) : changes;
  if (usable.includes(undefined)) return undefined;
  return remedy(`Convert with ${CONVERSIONS[mode]}`, ...usable.flatMap((some) => some ?? []));
}

function forcing(analysis: Analysis, node: Operation, sides: Side[], mode: Mode): Remedy | undefined {
  const fits = (operand: Operand): boolean =>
    mode === 'int' ? isSigned(operand) : mode === 'text' ? isText(operand) : operand === 'float64' || isSigned(operand);
  return converting(
    analysis,
    node,
    sides.filter(({ operand }) => !fits(operand)),
    mode,
  );
}

function differentModes(analysis: Analysis, node: Operation, sides: Side[], today: Mode, old: Mode): Finding[] {
  const quoted = analysis.quote(node);
  // Today's anko is the one that loses a fraction or a text here, so this matters on every gateway.
  if (today === 'int' && analysis.context.gateway.ankoGeneration === 'current') {
    const message = `Because of its left side, anko adds both sides of ${quoted} as whole numbers.`;
    return [finding('trap', node, message, forcing(analysis, node, sides, old))];
  }
  const message = `In ${quoted}, today's anko takes both sides as ${MODE_NAMES[today]}, and the anko of 2018 as ${MODE_NAMES[old]}.`;
  const modes = old === 'text' ? [old] : today === 'int' ? [today, old] : [today];
  return [finding('differs', node, message, ...modes.map((mode) => forcing(analysis, node, sides, mode)))];
}

function comparedWithBool(analysis: Analysis, { node, operand }: Side, other: Side): Finding[] {
  const differs = operand === 'unsigned' || operand === 'list' || operand === 'map' || isText(operand);
  if (other.operand !== 'bool' || !differs) return [];
  const message = `The two generations of anko compare ${analysis.quote(node)} with true and false in different ways.`;
  return [finding('differs', node, message, truthRemedy(analysis, node, isText(operand) ? 'word' : operand))];
}

function nearIntegers(analysis: Analysis, node: NodeOf<'binary'>): Finding {
  const { left, right, operator } = node;
  const difference = `${analysis.operandText(left)} - ${analysis.operandText(right)} ${operator} 0`;
  const message = 'The anko of 2018 compares integers as floats, which cannot tell these two apart.';
  return finding('differs', node, message, remedy('Compare their difference with 0', replace(node, difference)));
}

export function checkOperation(analysis: Analysis, node: Operation, left: Operand, right: Operand): Finding[] {
  const { operator } = node;
  const [leftNode, rightNode] = sidesOf(node);
  const sides: [Side, Side] = [
    { node: leftNode, operand: left },
    { node: rightNode, operand: right },
  ];
  if (operator === '==' || operator === '!=') {
    return [...comparedWithBool(analysis, ...sides), ...comparedWithBool(analysis, sides[1], sides[0])];
  }
  if (/^(&&|\|\||\?\?|in)$/.test(operator) || left === 'list' || right === 'list') return [];
  if (node.kind === 'binary' && isOrdering(operator) && right === 'nearInt') return [nearIntegers(analysis, node)];

  const today = modeToday(operator, left, right);
  const old = modeIn2018(operator, left, right);
  if (today !== old) return differentModes(analysis, node, sides, today, old);
  const findings = sides.flatMap((side): Finding[] => {
    const quoted = analysis.quote(side.node);
    if (today === 'text') {
      if (side.operand !== 'nil') return [];
      const message = `${quoted} is nil, which today's anko adds to text as "<nil>" and the anko of 2018 as "nil".`;
      return [finding('differs', side.node, message, converting(analysis, node, [side], 'text'))];
    }
    if (side.operand !== 'unsigned') return [];
    // A place that only a run could type may get floats too, which toInt would cut.
    const mode = analysis.operandOf(side.node) ? 'int' : today;
    // Beside an int64, a float32 would be added as a float and a text would be repeated.
    const needsBoth = today === 'int' && (operator === '+' ? right === 'float32' : operator === '*' && isText(left));
    return [unsignedNumber(analysis, side.node, converting(analysis, node, needsBoth ? sides : [side], mode))];
  });
  if (operator === '*' && today === 'int' && (left === 'float32' || right === 'float32')) {
    const singles = sides.filter(({ operand }) => operand === 'float32');
    const message = 'anko cuts a float32 to a whole number before it multiplies: 23.4 * 2 is 46.';
    findings.push(finding('trap', node, message, converting(analysis, node, singles, 'float')));
  }
  return findings;
}

export function unsignedNumber(analysis: Analysis, node: Expression, fix: Remedy | undefined): Finding {
  const message = `${analysis.quote(node)} is a byte or another unsigned number, which the anko of 2018 takes as 0 here.`;
  return finding('differs', node, message, fix);
}

export function checkUnary(
  analysis: Analysis,
  { operator, operand: node }: NodeOf<'unary'>,
  operand: Operand,
): Finding[] {
  if (operand === 'unsigned' && (operator === '-' || operator === '^')) {
    return [unsignedNumber(analysis, node, convert(node, operator === '-' ? 'toFloat' : 'toInt'))];
  }
  if (operator !== '-' || (operand !== 'bool' && operand !== 'narrowInt')) return [];
  const message = `The anko of 2018 gives a float when it negates ${analysis.quote(node)}, and today's an integer.`;
  return [finding('differs', node, message, convert(node, 'toInt'))];
}
