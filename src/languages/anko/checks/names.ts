import type { Diagnostic } from '../../../model/diagnostic.ts';
import { ENTRY_FUNCTIONS, listenerHint, missingEntry } from '../../common/assist/contract.ts';
import { meantName } from '../../common/assist/spelling.ts';
import type { Scope, Variable } from '../compiler/scopes.ts';
import { PACKAGES } from '../packages/declarations.ts';
import type { NodeOf } from '../syntax/ast.ts';
import { type Analysis, contains } from './analysis.ts';
import { declareOutside } from './declaring.ts';
import { changeTo, type Finding, finding, remedy, wrap } from './finding.ts';

const MOST_UNDEFINED_NAMES = 100;

/** Names from Go and JavaScript, and what anko has in their place. */
const HABITS = new Map([
  ...['int', 'int64', 'uint8', 'uint16', 'uint32', 'parseInt'].map((name) => [name, 'toInt'] as const),
  ...['float32', 'float64', 'parseFloat'].map((name) => [name, 'toFloat'] as const),
  ['string', 'toString'],
  ['null', 'nil'],
]);

const ENTRY_BODIES: Readonly<Record<string, string>> = {
  isValid: 'return true',
  getMfrId: 'return dataSourceId',
  translate: 'return "{}"',
};

export function checkEntries({ source, script, scopes, direction }: Analysis): Diagnostic[] {
  const globals = scopes.scopes.get(script)?.variables;
  return Object.keys(ENTRY_FUNCTIONS[direction])
    .filter((name) => !globals?.has(name))
    .map((name) => missingEntry(source, `${name}()`, `func ${name}() {\n\t${ENTRY_BODIES[name]}\n}`));
}

function visibleNames(scope: Scope | undefined): string[] {
  return scope ? [...scope.variables.keys(), ...visibleNames(scope.parent)] : [];
}

/** The name was set in a block that has ended. */
function goneAfterBlock(analysis: Analysis, use: NodeOf<'identifier'>, variables: Variable[]): Finding | undefined {
  const around = analysis.around(use);
  const home = around.at(-1) ?? analysis.script;
  const earlier = variables.find(({ name, scope }) => {
    const isInSameFunction =
      scope.node.kind !== 'func' && (analysis.around(scope.node).at(-1) ?? analysis.script) === home;
    return name === use.name && scope.node.to <= use.from && isInSameFunction;
  });
  const block = earlier && around.find((outer) => outer.kind === 'block' && contains(outer, earlier.scope.node));
  const statement =
    earlier && block?.kind === 'block' && block.statements.find((other) => contains(other, earlier.scope.node));
  if (!statement) return undefined;
  const message = `${use.name} is first set inside ${statement.kind === 'forIn' ? 'for' : statement.kind}, so it is gone after that block.`;
  return finding('undefined-name', use, message, declareOutside(analysis, use.name, statement, statement));
}

function undefinedName(analysis: Analysis, use: NodeOf<'identifier'>): Finding {
  const { name } = use;
  const path = Object.keys(PACKAGES).find((other) => other.split('/').at(-1) === name);
  if (path) {
    const fix = remedy(`Import ${path}`, wrap(analysis.script, `${name} = import("${path}")\n`, ''));
    return finding('undefined-name', use, `${name} is not imported.`, fix);
  }
  const meant = HABITS.get(name) ?? meantName(name, visibleNames(analysis.scopeAt(use)));
  const hint = name === 'append' ? ' anko appends with +, as in list += item.' : listenerHint(name);
  return finding('undefined-name', use, `${name} is not defined.${hint}`, changeTo(use, meant));
}

export function checkNames(analysis: Analysis): Finding[] {
  const tested = new Set(
    analysis
      .all('call')
      .flatMap((call) =>
        analysis.calleeOf(call) === 'defined' && call.args[0]?.kind === 'string' ? [call.args[0].value] : [],
      ),
  );
  const mayFail = (use: NodeOf<'identifier'>): boolean =>
    tested.has(use.name) ||
    analysis
      .around(use)
      .some((outer) => outer.kind === 'binary' && outer.operator === '??' && contains(outer.left, use));
  const variables = [...analysis.scopes.scopes.values()].flatMap((scope) => [...scope.variables.values()]);
  return analysis
    .all('identifier')
    .filter((use) => analysis.variablesOf(use).length === 0 && !mayFail(use))
    .slice(0, MOST_UNDEFINED_NAMES)
    .map((use) => goneAfterBlock(analysis, use, variables) ?? undefinedName(analysis, use));
}
