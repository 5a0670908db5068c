import type * as acorn from 'acorn';
import { base, type RecursiveVisitors, recursive } from 'acorn-walk';
import type { Range } from '../../../model/diagnostic.ts';

export class Scope {
  readonly bindings = new Map<string, Binding>();
  /** The scope of the nearest function or of the script, where `var` declares. */
  readonly host: Scope;
  /** Names that a function, or one inside it, takes from outside. */
  readonly freeNames = new Set<string>();

  constructor(
    readonly node: acorn.AnyNode,
    readonly parent: Scope | undefined,
    isHost: boolean,
    /** Whether one call of the function can enter it more than once. */
    readonly repeats: boolean,
  ) {
    this.host = isHost || !parent ? this : parent.host;
  }

  find(name: string): Binding | undefined {
    return this.bindings.get(name) ?? this.parent?.find(name);
  }
}

export interface Binding {
  id: acorn.Identifier;
  scope: Scope;
  /** The declarator, function, class or catch clause that declares it. */
  owner: acorn.AnyNode;
  references: Reference[];
}

export interface Reference {
  id: acorn.Identifier;
  scope: Scope;
  writes: boolean;
}

export interface Scopes {
  root: Scope;
  /** Outer scopes come before those inside them. */
  all: Scope[];
  /** References to names that the script does not declare. */
  globals: Reference[];
  /** The bindings of each `let` and `const`. */
  lexical: Map<acorn.VariableDeclaration, Binding[]>;
}

interface State {
  scope: Scope;
  inLoop: boolean;
  /** Set while the names of a pattern are being declared. */
  declare?(id: acorn.Identifier): void;
}

type Visit = (node: acorn.AnyNode, state: State, as?: string) => void;
const BASE = base as Record<string, (node: acorn.AnyNode, state: State, visit: Visit) => void>;

export function rangeOf({ start, end }: acorn.Node): Range {
  return { from: start, to: end };
}

export function findScopes(program: acorn.Program): Scopes {
  const root = new Scope(program, undefined, true, false);
  const scopes: Scopes = { root, all: [root], globals: [], lexical: new Map() };
  const references: Reference[] = [];

  const enter = (node: acorn.AnyNode, outer: State, isHost = false): State => {
    const inLoop = !isHost && (outer.inLoop || node.type.startsWith('For'));
    const scope = new Scope(node, outer.scope, isHost, inLoop);
    scopes.all.push(scope);
    return { scope, inLoop };
  };
  const bind = (scope: Scope, id: acorn.Identifier, owner: acorn.AnyNode): Binding => {
    const binding = scope.bindings.get(id.name) ?? { id, scope, owner, references: [] };
    scope.bindings.set(id.name, binding);
    return binding;
  };
  const block = (node: acorn.AnyNode, state: State, visit: Visit): void =>
    BASE[node.type]?.(node, enter(node, state), visit);
  const loop = (node: acorn.AnyNode, state: State, visit: Visit): void =>
    BASE[node.type]?.(node, { ...state, inLoop: true }, visit);
  const loopOver = (node: acorn.ForInStatement | acorn.ForOfStatement, state: State, visit: Visit): void => {
    const inner = enter(node, state);
    visit(node.left, inner, node.left.type === 'VariableDeclaration' ? undefined : 'Pattern');
    visit(node.right, state);
    visit(node.body, inner);
  };

  const visitors = {
    BlockStatement: block,
    ForStatement: block,
    SwitchStatement: block,
    ForInStatement: loopOver,
    ForOfStatement: loopOver,
    WhileStatement: loop,
    DoWhileStatement: loop,
    StaticBlock: (node: acorn.StaticBlock, state: State, visit: Visit) =>
      BASE.StaticBlock?.(node, enter(node, state, true), visit),
    Expression: (node: acorn.AnyNode, { scope, inLoop }: State, visit: Visit) => visit(node, { scope, inLoop }),
    Identifier: (id: acorn.Identifier, { scope }: State) => references.push({ id, scope, writes: false }),
    VariablePattern(id: acorn.Identifier, { scope, declare }: State): void {
      if (declare) declare(id);
      else references.push({ id, scope, writes: true });
    },
    UpdateExpression: (node: acorn.UpdateExpression, state: State, visit: Visit) =>
      visit(node.argument, state, 'Pattern'),
    VariableDeclaration(node: acorn.VariableDeclaration, state: State, visit: Visit): void {
      const bindings: Binding[] = [];
      if (node.kind !== 'var') scopes.lexical.set(node, bindings);
      const scope = node.kind === 'var' ? state.scope.host : state.scope;
      for (const declarator of node.declarations) {
        visit(declarator, { ...state, declare: (id) => bindings.push(bind(scope, id, declarator)) });
      }
    },
    Function(node: acorn.Function & acorn.AnyNode, state: State, visit: Visit): void {
      const inner = enter(node, state, true);
      for (const parameter of node.params) {
        visit(parameter, { ...inner, declare: (id) => bind(inner.scope, id, node) }, 'Pattern');
      }
      // In sloppy mode a function that is declared in a block is visible in the whole function around it.
      if (node.id) bind(node.type === 'FunctionDeclaration' ? state.scope.host : inner.scope, node.id, node);
      for (const part of node.body.type === 'BlockStatement' ? node.body.body : [node.body]) visit(part, inner);
    },
    Class(node: acorn.Class & acorn.AnyNode, state: State, visit: Visit): void {
      const inner = enter(node, state);
      if (node.id) bind(node.type === 'ClassDeclaration' ? state.scope : inner.scope, node.id, node);
      if (node.superClass) visit(node.superClass, inner);
      visit(node.body, inner);
    },
    CatchClause(node: acorn.CatchClause, state: State, visit: Visit): void {
      const inner = enter(node, state);
      if (node.param) visit(node.param, { ...inner, declare: (id) => bind(inner.scope, id, node) }, 'Pattern');
      visit(node.body, inner);
    },
  };
  recursive<State>(program, { scope: root, inLoop: false }, visitors as RecursiveVisitors<State>);

  for (const reference of references) {
    const binding = reference.scope.find(reference.id.name);
    (binding?.references ?? scopes.globals).push(reference);
    let host: Scope | undefined = reference.scope.host;
    for (; host && host !== binding?.scope.host; host = host.parent?.host) host.freeNames.add(reference.id.name);
  }
  return scopes;
}
