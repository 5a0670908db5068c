import type { Diagnostic } from '../../../../model/diagnostic.ts';
import { type Block, type Expression, type NodeOf, walk, withoutParens } from '../../syntax/ast.ts';
import { type Analysis, hasOperator } from '../analysis.ts';
import { convert, type Finding, finding, remedy, replace, toEdits } from '../finding.ts';

const ROUNDS = /^(toInt|math\.(Floor|Ceil|Trunc))$/;

/** Gives each syntax error about a binary `^` its fix. The parser reads that operator as `|`. */
export function withXorFixes(source: string, script: Block, errors: readonly Diagnostic[]): Diagnostic[] {
  const byOperator = new Map<number | undefined, NodeOf<'binary'>>();
  walk(script, (node) => {
    if (node.kind === 'binary' && source[node.operatorRange.from] === '^')
      byOperator.set(node.operatorRange.from, node);
  });
  return errors.map((error) => {
    const node = byOperator.get(error.range?.from);
    if (!node || node.right.kind === 'invalid') return error;
    const [a, b] = [node.left, node.right].map((side) => {
      const text = source.slice(side.from, side.to);
      return hasOperator(side) ? `(${text})` : text;
    });
    const edits = toEdits([replace(node, `((${a} | ${b}) - (${a} & ${b}))`)]);
    return { ...error, fixes: [{ title: 'Write it with | and &', edits }] };
  });
}

/** Whether the fraction is dropped by whatever takes the value. */
function isRounded(analysis: Analysis, node: Expression): boolean {
  const { user } = analysis.userOf(node);
  if (user?.kind === 'call') return ROUNDS.test(analysis.calleeOf(user) ?? '');
  if (user?.kind === 'binary') return /^(%|&|\||<<|>>)$/.test(user.operator);
  return user?.kind === 'index' || user?.kind === 'slice' || user?.kind === 'make';
}

function isPrintedAsInteger(analysis: Analysis, node: Expression): boolean {
  const { user, held } = analysis.userOf(node);
  if (user?.kind !== 'call' || analysis.calleeOf(user) !== 'fmt.Sprintf' || user.args[0]?.kind !== 'string')
    return false;
  const verbs = user.args[0].value.replaceAll('%%', '').match(/%[^a-zA-Z]*[a-zA-Z]/g);
  return /[dcxXob]$/.test(verbs?.[user.args.indexOf(held) - 1] ?? '');
}

/** `for n > 0 { n /= 10 }`, which goes on through hundreds of fractions. */
function dividesLoopVariable(analysis: Analysis, node: NodeOf<'update'>): boolean {
  if (node.operator !== '/' || node.value.kind !== 'int') return false;
  const test = analysis.around(node).find((outer) => outer.kind === 'for')?.condition;
  return test?.kind === 'binary' && analysis.text(test.left) === analysis.text(node.target);
}

/** Scaling a reading is what `/` is mostly for, so it is a trap only where a whole number is plainly expected. */
function divisions(analysis: Analysis): Finding[] {
  const pair = ({ left, right }: NodeOf<'binary'>): string => `${analysis.quote(left)} ${analysis.quote(right)}`;
  const remainders = new Set(analysis.all('binary').flatMap((node) => (node.operator === '%' ? [pair(node)] : [])));
  const expectsWhole = (node: NodeOf<'binary'>): boolean => {
    const [left, right] = [withoutParens(node.left), withoutParens(node.right)];
    if (left.kind === 'int' && right.kind === 'int') return Number(left.value) % Number(right.value) > 0;
    if (right.kind === 'float' || analysis.typeOf(left) === 'float64') return false;
    return (
      (left.kind === 'len' && right.kind === 'int') || remainders.has(pair(node)) || isPrintedAsInteger(analysis, node)
    );
  };
  const message = 'In anko / always gives a float: 7 / 2 is 3.5.';
  const quotients = analysis
    .all('binary')
    .filter((node) => node.operator === '/' && expectsWhole(node) && !isRounded(analysis, node));
  const countdowns = analysis.all('update').filter((node) => dividesLoopVariable(analysis, node));
  return [
    ...quotients.map((node) => finding('trap', node, message, convert(node, 'toInt'))),
    ...countdowns.map((node) => {
      const whole = `${analysis.text(node.target)} = toInt(${analysis.text(node.target)} / ${analysis.text(node.value)})`;
      const isStatement = analysis.parentOf(node)?.kind === 'expression';
      return finding('trap', node, message, isStatement ? remedy('Wrap in toInt', replace(node, whole)) : undefined);
    }),
  ];
}

/** Today `a ** b` multiplies by what `b` points to. */
function power(analysis: Analysis, node: NodeOf<'binary'>): Finding[] {
  const { left, right, operatorRange } = node;
  if (node.operator !== '*' || right.kind !== 'unary' || right.operator !== '*' || right.from !== operatorRange.to)
    return [];
  const call = `import("math").Pow(${analysis.text(left)}, ${analysis.text(right.operand)})`;
  const fix = remedy('Use math.Pow', replace(node, call));
  return [finding('syntax', node, "Today's anko has no ** operator.", fix)];
}

export function checkOperators(analysis: Analysis): Finding[] {
  return [...divisions(analysis), ...analysis.all('binary').flatMap((node) => power(analysis, node))];
}
