import { hostVariables } from '../../../common/assist/contract.ts';
import type { Variable } from '../../compiler/scopes.ts';
import type { Node, NodeOf } from '../../syntax/ast.ts';
import { type Analysis, contains } from '../analysis.ts';
import { declareBefore } from '../declaring.ts';
import { type Finding, finding, remedy, replace, wrap } from '../finding.ts';

type Use = NodeOf<'identifier'>;

/** Whether a function never looks at the value that the variable had before it was called. */
function overwrites(analysis: Analysis, func: NodeOf<'func'>, uses: Use[]): boolean {
  const assignment = uses[0] && analysis.assignmentOf(uses[0]);
  if (!assignment) return false;
  const reads = uses.filter((use) => !analysis.assignmentOf(use));
  const block = analysis.parentOf(assignment) ?? func;
  return reads.every((read) => contains(block, read) && !contains(assignment, read));
}

function makeLocal(analysis: Analysis, func: NodeOf<'func'>, target: Use, uses: Use[]): Finding {
  const assignment = analysis.assignmentOf(target) as NodeOf<'assign'>;
  const block = analysis.parentOf(assignment);
  const isAlone =
    assignment.targets.length === 1 && block?.kind === 'block' && uses.every((use) => contains(block, use));
  const statement = func.body.statements.find((other) => contains(other, assignment)) ?? assignment;
  const change = isAlone ? wrap(assignment, 'var ', '') : declareBefore(analysis, statement, [target.name]);
  const message = `${target.name} exists outside this function, so this changes the outer one.`;
  return finding('trap', target, message, remedy(`Give the function its own ${target.name}`, change));
}

/**
 * State that one function keeps for another, or for the next message, is meant to be shared. The trap is a
 * name that a function takes for a scratch variable of its own.
 */
function outerAssignments(analysis: Analysis, variable: Variable, uses: Use[]): Finding[] {
  const byFunction = new Map<NodeOf<'func'>, Use[]>();
  for (const use of uses) {
    const func = analysis.around(use).at(-1);
    if (func?.kind !== 'func' || contains(func, variable.scope.node) || analysis.variablesOf(use)[0] !== variable)
      continue;
    if (!byFunction.get(func)?.push(use)) byFunction.set(func, [use]);
  }
  const first = analysis.valuesOf(variable)[0];
  const isTool = !variable.declaration || first?.kind === 'import' || first?.kind === 'func';
  const isState = !isTool && [...byFunction].some(([func, own]) => !overwrites(analysis, func, own));
  return [...byFunction].flatMap(([func, own]) => {
    const target = own.find((use) => analysis.assignmentOf(use));
    const assignment = target && analysis.assignmentOf(target);
    const isCounter = assignment && analysis.parentOf(assignment)?.kind === 'for';
    return target && func.name && (!isState || isCounter) ? [makeLocal(analysis, func, target, own)] : [];
  });
}

/** A variable that was set to nil shares the one place where anko keeps nil. */
function pointerToNil(analysis: Analysis, { operator, operand }: NodeOf<'unary'>): Finding[] {
  const [variable] = operator === '&' ? analysis.variablesOf(operand) : [];
  const nils = variable ? analysis.valuesOf(variable).filter((value) => value?.kind === 'nil') : [];
  if (!variable || nils.length === 0) return [];
  const fix = remedy('Start with {} in place of nil', ...nils.map((nil) => replace(nil, '{}')));
  const message = `${variable.name} is set to nil, so writing through &${variable.name} changes nil itself, for the whole script.`;
  return [finding('trap', operand, message, fix)];
}

/** An item that is read from a list stays tied to its place there. */
function failedSwap(analysis: Analysis, node: NodeOf<'assign'>, next: Node | undefined): Finding[] {
  const { targets, values } = node;
  const [first, last] = [values[0], values.at(-1)];
  if (!first || !last) return [];
  const sameItem = (value: Node, target: Node | undefined): boolean =>
    value.kind === 'index' &&
    analysis.operandOf(value.object) !== 'map' &&
    target !== undefined &&
    analysis.text(value) === analysis.text(target);
  const message = 'An item that is read from a list stays tied to its place, so this does not swap.';
  if (values.length > 1 && sameItem(last, targets[0])) {
    return [
      finding('trap', node, message, remedy('Copy the items first', wrap({ from: first.from, to: last.to }, '[', ']'))),
    ];
  }
  const isTyped = first.kind === 'index' && /^\[\](?!interface)/.test(analysis.typeOf(first.object) ?? '');
  if (!isTyped || next?.kind !== 'assign' || targets[0]?.kind !== 'identifier' || !sameItem(first, next.targets[0]))
    return [];
  return [finding('trap', node, message, remedy('Copy the item', wrap(first, '[', '][0]')))];
}

export function checkVariables(analysis: Analysis): Finding[] {
  const hosts = hostVariables(analysis.direction, analysis.context);
  const swaps = analysis
    .all('block')
    .flatMap(({ statements }) =>
      statements.flatMap((node, at) => (node.kind === 'assign' ? failedSwap(analysis, node, statements[at + 1]) : [])),
    );
  return [
    ...[...analysis.uses].flatMap(([variable, uses]) =>
      Object.hasOwn(hosts, variable.name) ? [] : outerAssignments(analysis, variable, uses),
    ),
    ...analysis.all('unary').flatMap((node) => pointerToNil(analysis, node)),
    ...swaps,
  ];
}
