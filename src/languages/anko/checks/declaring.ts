import type { Range } from '../../../model/diagnostic.ts';
import type { Scope } from '../compiler/scopes.ts';
import type { Name, Node, NodeOf } from '../syntax/ast.ts';
import type { Analysis } from './analysis.ts';
import { type Change, type Remedy, remedy, replace, wrap } from './finding.ts';

// Remedies that move a declaration.

function isSetIn(scope: Scope | undefined, name: string): boolean {
  return scope !== undefined && (scope.variables.has(name) || isSetIn(scope.parent, name));
}

/** Whether a scope further out has one of these declared names too. */
export function hidesOuter(analysis: Analysis, names: readonly Name[]): boolean {
  return names.some((name) => isSetIn(analysis.variablesOf(name)[0]?.scope.parent, name.name));
}

export function declareBefore(analysis: Analysis, statement: Range, names: readonly string[]): Change {
  const declaration = `var ${names.join(', ')} = ${names.map(() => 'nil').join(', ')}`;
  return wrap(statement, declaration + analysis.separatorAt(statement), '');
}

function dropKeyword({ from, names }: NodeOf<'var'>): Change {
  return replace({ from, to: names[0]?.from ?? from }, '');
}

/** A plain assignment in place of `var`. Names that an outer scope has too are declared first. */
export function withoutVar(analysis: Analysis, node: NodeOf<'var'>): Remedy {
  if (!hidesOuter(analysis, node.names)) return remedy('Leave out var', dropKeyword(node));
  const parent = analysis.parentOf(node);
  const names = node.names.map(({ name }) => name);
  const declaration = declareBefore(analysis, parent?.kind === 'for' ? parent : node, names);
  return remedy('Declare first, then assign', declaration, dropKeyword(node));
}

/** Declares a name before a statement, and lets what is inside assign to it. */
export function declareOutside(analysis: Analysis, name: string, statement: Range, inside: Node): Remedy {
  const inner = analysis.within(inside, 'var').filter(({ names }) => names.some((other) => other.name === name));
  return remedy(`Declare ${name} before it`, declareBefore(analysis, statement, [name]), ...inner.map(dropKeyword));
}
