import type * as acorn from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { findScopes, type Scopes } from './scopes.ts';

export type JavaScriptContract = 'javascript' | 'javascript_cmd' | 'normalization';

/** A parsed script, with what the checks look up in it. */
export interface Script extends Scopes {
  source: string;
  /** Holds every node but the program. */
  parents: Map<acorn.AnyNode, acorn.AnyNode>;
}

export function readScript(source: string, program: acorn.Program): Script {
  const parents = new Map<acorn.AnyNode, acorn.AnyNode>();
  fullAncestor(program, (node, _, ancestors) => {
    const parent = ancestors.at(-2);
    if (parent) parents.set(node, parent);
  });
  return { source, parents, ...findScopes(program) };
}

/** `b` for `a.b`, `a["b"]` and `{ b: 1 }`. */
export function keyOf(node: acorn.MemberExpression | acorn.Property | acorn.AssignmentProperty): string | undefined {
  const key = node.type === 'Property' ? node.key : node.property;
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !node.computed ? key.name : undefined;
}
