import type { Block, Name, NodeOf, Statement } from '../../syntax/ast.ts';
import { type Analysis, contains } from '../analysis.ts';
import { declareOutside, hidesOuter, withoutVar } from '../declaring.ts';
import { type Finding, finding, type Remedy, remedy, replace, wrap } from '../finding.ts';

// Statements and built-ins that both generations run, but not alike.

function splitDeclaration(analysis: Analysis, node: NodeOf<'var'>): Finding[] {
  if (node.names.length < 2 || node.values.length !== 1) return [];
  const names = { from: node.from, to: (node.names.at(-1) as Name).to };
  const message = `With var, the anko of 2018 puts all the values into ${node.names[0]?.name}. Today's anko splits them.`;
  return [finding('differs', names, message, withoutVar(analysis, node))];
}

function countedRange(analysis: Analysis, node: NodeOf<'call'>): Finding[] {
  const [start, end, step] = node.args;
  if (analysis.calleeOf(node) !== 'range' || !start || !end) return [];
  const loop = analysis.parentOf(node);
  const name = loop?.kind === 'forIn' && loop.collection === node ? loop.names[0] : undefined;
  const isOwnName = name && !hidesOuter(analysis, [name]);
  let fix: Remedy | undefined;
  if (isOwnName && (!step || step.kind === 'int')) {
    const stride = step?.kind === 'int' ? step.value : 1;
    const test = `${name.name} ${stride > 0 ? '<' : '>'} ${analysis.operandText(end)}`;
    const header = `${name.name} = ${analysis.text(start)}; ${test}; ${name.name}${stride === 1 ? '++' : ` += ${stride}`}`;
    fix = remedy('Count in the loop itself', replace({ from: name.from, to: node.to }, header));
  } else if (!step && start.kind === 'int' && start.value >= 0) {
    fix = remedy('Slice a range from 0', replace(node, `range(${analysis.text(end)})[${start.value}:]`));
  }
  if (step) return [finding('newer', node, 'In the anko of 2018, range takes no step.', fix)];
  return [finding('differs', node, "In the anko of 2018, range includes its end. In today's it stops before it.", fix)];
}

/** In 2018 a case and an `else if` have no scope of their own. */
function leakingDeclaration(analysis: Analysis, body: Block): Finding[] {
  const declaration = body.statements.find(
    (statement) => statement.kind === 'var' && hidesOuter(analysis, statement.names),
  );
  const [first, last] = [body.statements[0], body.statements.at(-1)];
  if (!declaration || !first || !last) return [];
  const fix = remedy('Give it a block of its own', wrap({ from: first.from, to: last.to }, 'if true { ', ' }'));
  const message = 'In the anko of 2018, a var in a case or an "else if" replaces the outer variable of its name.';
  return [finding('differs', declaration, message, fix)];
}

function sharedTryScope(analysis: Analysis, node: NodeOf<'try'>): Finding[] {
  const { body, handler } = node;
  const isSetInBody = (use: NodeOf<'identifier'>): boolean => {
    const [variable, outer] = analysis.variablesOf(use);
    const { declaration, name } = variable ?? {};
    return !outer && declaration !== undefined && contains(body, declaration) && name !== node.errorName?.name;
  };
  // Only the first mention counts: if catch sets the name itself, it does not need the one from try.
  const mentions = new Map(
    analysis
      .within(handler, 'identifier')
      .toReversed()
      .map((use) => [use.name, use]),
  );
  const use = [...mentions.values()].find((first) => isSetInBody(first) && !analysis.assignmentOf(first));
  const message = `In the anko of 2018, catch does not see ${use?.name}, which is first set inside try.`;
  return use ? [finding('newer', use, message, declareOutside(analysis, use.name, node, body))] : [];
}

function skippedFinally(analysis: Analysis, { handler, finalizer }: NodeOf<'try'>): Finding[] {
  const [thrown] = finalizer ? analysis.within(handler, 'throw') : [];
  const message = "After a throw in catch, the anko of 2018 runs finally, and today's does not.";
  return thrown ? [finding('differs', thrown, message)] : [];
}

/** A function without a last `return` gives the value of its last statement. */
function unmatchedSwitch(analysis: Analysis, { body }: NodeOf<'func'>): Finding[] {
  const last = body.statements.at(-1);
  if (last?.kind !== 'switch' || last.otherwise) return [];
  const givesValue = (end: Statement | undefined): boolean => end?.kind === 'return' && end.values.length > 0;
  if (!last.cases.some((one) => givesValue(one.body.statements.at(-1)))) return [];
  const message = "If no case matches, this function gives nil on today's anko, and this value on the anko of 2018.";
  const fix = remedy('Return nil at the end', wrap(last, '', `${analysis.separatorAt(last)}return nil`));
  return [finding('differs', last.subject, message, fix)];
}

function selfComparison(analysis: Analysis, node: NodeOf<'binary'>): Finding[] {
  const { operator, left, right } = node;
  const isSelf = left.kind === 'identifier' && right.kind === 'identifier' && left.name === right.name;
  if (!isSelf || (operator !== '==' && operator !== '!=') || analysis.typeOf(left) === 'int64') return [];
  const fix = remedy(
    'Test for NaN with <=',
    replace(node, `${operator === '!=' ? '!' : ''}(${left.name} <= ${left.name})`),
  );
  return [finding('differs', node, "In the anko of 2018, NaN equals itself. In today's it does not.", fix)];
}

export function checkStatements(analysis: Analysis): Finding[] {
  const unscoped = [
    ...analysis.all('if').flatMap(({ branches }) => branches.slice(1).map(({ body }) => body)),
    ...analysis
      .all('switch')
      .flatMap(({ cases, otherwise }) => [...cases.map(({ body }) => body), otherwise ?? []].flat()),
  ];
  return [
    ...analysis.all('var').flatMap((node) => splitDeclaration(analysis, node)),
    ...analysis.all('call').flatMap((node) => countedRange(analysis, node)),
    ...unscoped.flatMap((body) => leakingDeclaration(analysis, body)),
    ...analysis.all('try').flatMap((node) => [...sharedTryScope(analysis, node), ...skippedFinally(analysis, node)]),
    ...analysis.all('func').flatMap((node) => unmatchedSwitch(analysis, node)),
    ...analysis.all('binary').flatMap((node) => selfComparison(analysis, node)),
  ];
}
