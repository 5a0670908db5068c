import type { Block, Node, NodeOf } from '../syntax/ast.ts';
import type { Variable } from './scopes.ts';
import { compileBlock } from './statements.ts';
import { type Activation, activationOf, type Unit } from './unit.ts';
import { sharing, type Value } from './values.ts';
import { nameFor, variablesIn, writeVariable } from './variables.ts';

export function compileFunction(unit: Unit, node: NodeOf<'func'>): Value {
  const parameters = node.parameters.map((name) => unit.reference(name).variables[0] as Variable);
  const locals = variablesIn(unit.scopes, node).filter((variable) => !parameters.includes(variable));
  // Of two parameters with one name, the later wins.
  const names = parameters.map((variable, at) =>
    parameters.lastIndexOf(variable) === at ? nameFor(variable) : `_${at}`,
  );
  const code = `(function(${names.join()}){${compileBody(unit, node, node.body, locals)}})`;
  const value: Value = { code, type: { kind: 'function', node } };
  const { name } = node;
  if (!name) return value;
  return {
    ...value,
    code: sharing(unit, [value], (shared) => `${writeVariable(unit, unit.reference(name), shared)},${shared.code}`),
  };
}

/** A body that reaches its end gives the value of its last statement, which it keeps in `r`. */
export function compileBody(unit: Unit, node: Node, body: Block, locals: readonly Variable[]): string {
  const outer = unit.activation;
  const activation = activationOf(node);
  unit.activation = activation;
  const code = `${compileBlock(unit, body, true)}return r`;
  unit.activation = outer;
  return (
    declareLocals(activation, locals) +
    (activation.defers ? `return ${unit.call('withDeferred', [`(d)=>{${code}}`])}` : code)
  );
}

export function declareLocals({ mostTemporaries }: Activation, locals: readonly Variable[]): string {
  const temporaries = Array.from({ length: mostTemporaries }, (_, at) => `t${at + 1}`);
  return `var ${['r', ...locals.map(nameFor), ...temporaries].join()};`;
}
