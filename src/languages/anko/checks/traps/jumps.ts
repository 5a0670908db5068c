import type { Block, Node, NodeOf } from '../../syntax/ast.ts';
import { type Analysis, contains } from '../analysis.ts';
import { type Change, type Finding, finding, type Remedy, remedy, replace, wrap } from '../finding.ts';

const isLoop = ({ kind }: Node): boolean => kind === 'for' || kind === 'forIn';

/** Whether nothing more of the block would run after the statement. */
function endsBlock(analysis: Analysis, statement: Node, block: Block): boolean {
  const parent = analysis.parentOf(statement);
  if (parent?.kind === 'block' && parent.statements.at(-1) !== statement) return false;
  if (parent === block) return true;
  return parent !== undefined && /^(block|if|switch)$/.test(parent.kind) && endsBlock(analysis, parent, block);
}

/** Keeps the value in a variable, and returns it after the `try`. */
function returnAfterwards(analysis: Analysis, node: NodeOf<'try'>): Remedy {
  const [returned, result] = [analysis.freshName('returned'), analysis.freshName('result')];
  const separator = analysis.separatorAt(node);
  const changes: Change[] = [
    wrap(
      node,
      `var ${returned}, ${result} = false, nil${separator}`,
      `${separator}if ${returned} { return ${result} }`,
    ),
  ];
  for (const block of [node.body, node.handler]) {
    const returns = analysis.within(block, 'return');
    // From the middle of a block, only a function of its own gives a way out that catch does not see.
    const leavesEarly = returns.some((statement) => !endsBlock(analysis, statement, block));
    if (leavesEarly) changes.push(wrap(block, '{ func() ', '() }'));
    for (const statement of returns) {
      const values = statement.values.map((value) => analysis.text(value));
      const value = values.length > 1 ? `[${values.join(', ')}]` : (values[0] ?? 'nil');
      const steps = [`${result} = ${value}`, `${returned} = true`, ...(leavesEarly ? ['return'] : [])];
      changes.push(replace(statement, steps.join(analysis.separatorAt(statement))));
    }
  }
  return remedy('Return after the try', ...changes);
}

function returnsInTry(analysis: Analysis): Finding[] {
  const fixes = new Map<Node, Remedy>();
  return analysis.all('return').flatMap((statement) => {
    const attempt = analysis.around(statement).find((outer) => outer.kind === 'try');
    if (!attempt) return [];
    const fix = fixes.get(attempt) ?? returnAfterwards(analysis, attempt);
    fixes.set(attempt, fix);
    if (contains(attempt.body, statement)) {
      return [finding('trap', statement, 'A return inside try does not leave the function. It lands in catch.', fix)];
    }
    if (statement.values.every(({ kind }) => kind === 'nil')) return [];
    const message = 'In the anko of 2018, a return inside catch or finally gives nil, whatever its value.';
    return [finding('differs', statement, message, contains(attempt.handler, statement) ? fix : undefined)];
  });
}

function leaveOnlyCase(analysis: Analysis, statement: NodeOf<'break'>, body: Block): Remedy | undefined {
  if (endsBlock(analysis, statement, body)) {
    const separator = analysis.separatorAt(statement);
    const from = statement.from - (separator === '; ' ? 0 : separator.length);
    return remedy('Remove the break', replace({ from, to: statement.to }, ''));
  }
  const [first] = body.statements;
  if (!first) return undefined;
  const separator = analysis.separatorAt(first);
  const statements = { from: first.from, to: body.statements.at(-1)?.to ?? body.to };
  const title = 'Let it leave only the case';
  const continues = analysis
    .within(body, 'continue')
    .filter((jump) => !analysis.around(jump).some((outer) => isLoop(outer) && contains(body, outer)));
  if (continues.length === 0) return remedy(title, wrap(statements, 'for { ', `${separator}break }`));
  // The new loop would take a continue for its own, so that is put off until after it.
  const skips = analysis.freshName('skips');
  return remedy(
    title,
    wrap(
      statements,
      `var ${skips} = false${separator}for { if ${skips} { break }${separator}`,
      `${separator}break }${separator}if ${skips} { continue }`,
    ),
    ...continues.map((jump) => replace(jump, `${skips} = true${analysis.separatorAt(jump)}continue`)),
  );
}

function strayJump(analysis: Analysis, statement: NodeOf<'break' | 'continue'>): Finding[] {
  const around = analysis.around(statement);
  const at = around.findIndex(
    (outer) =>
      isLoop(outer) ||
      (outer.kind === 'try' && contains(outer.body, statement)) ||
      (outer.kind === 'switch' && statement.kind === 'break'),
  );
  if (around[at]?.kind === 'try') {
    return [finding('trap', statement, `A ${statement.kind} inside try does not reach the loop. It lands in catch.`)];
  }
  if (statement.kind !== 'break' || around[at]?.kind !== 'switch') return [];
  const effect = around.some(isLoop) ? 'leaves the loop around it' : 'fails, since there is no loop to leave';
  const fix = leaveOnlyCase(analysis, statement, around[at - 1] as Block);
  return [finding('trap', statement, `A break inside switch ${effect}. A case ends by itself.`, fix)];
}

export function checkJumps(analysis: Analysis): Finding[] {
  const jumps = [...analysis.all('break'), ...analysis.all('continue')];
  return [...returnsInTry(analysis), ...jumps.flatMap((statement) => strayJump(analysis, statement))];
}
