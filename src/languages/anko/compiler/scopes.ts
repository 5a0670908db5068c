import {
  type Block,
  childrenOf,
  type Expression,
  type Name,
  type Node,
  type NodeOf,
  type TypeNode,
  walk,
} from '../syntax/ast.ts';

export interface Variable {
  id: number;
  name: string;
  scope: Scope;
  /** Where it is first set. Absent when the script only inherits it. */
  declaration?: Name;
  /** How many names in the script may stand for it. */
  uses: number;
}

export interface Scope {
  /** The script, a `func`, `for`, `forIn`, `try` or `module`, or the block of a branch or case. */
  node: Node;
  parent?: Scope;
  variables: Map<string, Variable>;
}

/**
 * anko finds a name while it runs, in the nearest scope that has set it so far, and `=` makes a new
 * variable only if none has. So a name may stand for one of several variables. Nearly always it is one.
 */
export interface Reference {
  /** Innermost first. Empty if the name is never set where this can see it. */
  variables: Variable[];
  /** Whether one of them is sure to be set by now. */
  isSet: boolean;
  /** Where the name stands. */
  scope: Scope;
}

export interface Scopes {
  /** For every identifier, every declared name, the package at the head of a type, and the string in `delete("x")`. */
  references: Map<Name | Node, Reference>;
  scopes: Map<Node, Scope>;
  /** What each member name in the script would mean on a module, which also sees the scopes around it. */
  moduleMembers: Map<Node, Map<string, Reference>>;
}

export interface Globals {
  /** Set before the script starts. */
  builtIn: readonly string[];
  /** Set only once the top level has run. */
  host: readonly string[];
}

export function resolveScopes(script: Block, globals: Globals): Scopes {
  return new Resolver(script, globals).result;
}

/** `declared` is set in this very scope. `reachable` is set here or further out. */
type Knowledge = 'declared' | 'reachable';

class Resolver {
  readonly result: Scopes = { references: new Map(), scopes: new Map(), moduleMembers: new Map() };
  private scope: Scope;
  private readonly known = new Map<Scope, Map<string, Knowledge>>();
  private readonly memberNames = new Set<string>();
  private readonly deletedNames = new Set<string>();
  private readonly pending: { name: string; scopes: Scope[]; reference: Reference }[] = [];
  private count = 0;

  constructor(script: Block, { builtIn, host }: Globals) {
    walk(script, (node) => {
      if (node.kind === 'member') this.memberNames.add(node.member.name);
      if (node.kind === 'delete' && node.target.kind === 'string') this.deletedNames.add(node.target.value);
    });
    this.scope = this.open(script);
    for (const name of [...builtIn, ...host]) this.variable(name);
    for (const name of builtIn) this.learn(name, 'declared');
    this.visit(script);
    for (const { name, scopes, reference } of this.pending) {
      reference.variables = scopes.flatMap((scope) => scope.variables.get(name) ?? []);
    }
    const members = [...this.result.moduleMembers.values()].flatMap((byName) => [...byName.values()]);
    for (const { variables } of [...this.result.references.values(), ...members]) {
      for (const variable of variables) variable.uses++;
    }
  }

  private open(node: Node, parent?: Scope): Scope {
    const scope: Scope = { node, parent, variables: new Map() };
    this.result.scopes.set(node, scope);
    this.known.set(scope, new Map());
    return scope;
  }

  private within(node: Node, content: () => void): void {
    const outer = this.scope;
    this.scope = this.open(node, outer);
    content();
    this.scope = outer;
  }

  private variable(name: string, declaration?: Name): Variable {
    const { scope } = this;
    const variable = scope.variables.get(name) ?? { id: this.count++, name, scope, uses: 0 };
    variable.declaration ??= declaration;
    scope.variables.set(name, variable);
    return variable;
  }

  private learn(name: string, knowledge: Knowledge): void {
    const known = this.known.get(this.scope);
    if (!this.deletedNames.has(name) && known?.get(name) !== 'declared') known?.set(name, knowledge);
  }

  /** `late` says that the lookup may happen after statements that come further down. */
  private lookUp(name: string, late = false): Reference {
    const reference: Reference = { variables: [], isSet: false, scope: this.scope };
    const scopes: Scope[] = [];
    let afterwards = late;
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent) {
      const { kind } = scope.node;
      // A loop keeps one scope for all its rounds.
      if (afterwards || kind === 'for' || kind === 'forIn' || scope.variables.has(name)) scopes.push(scope);
      const knowledge = this.known.get(scope)?.get(name);
      if (knowledge) reference.isSet = true;
      if (knowledge === 'declared') break;
      if (kind === 'func') afterwards = true;
    }
    this.pending.push({ name, scopes, reference });
    return reference;
  }

  private read(name: Name): void {
    this.result.references.set(name, this.lookUp(name.name));
  }

  private declare(name: Name, surely = true): void {
    this.result.references.set(name, { variables: [this.variable(name.name, name)], isSet: true, scope: this.scope });
    if (surely) this.learn(name.name, 'declared');
  }

  private assign(target: Expression, surely: boolean): void {
    if (target.kind !== 'identifier') {
      this.visit(target);
      return;
    }
    const existing = this.lookUp(target.name);
    if (!existing.isSet) this.variable(target.name, target);
    this.read(target);
    if (surely) this.learn(target.name, 'reachable');
  }

  private visit(node: Node, parent?: Node): void {
    switch (node.kind) {
      case 'identifier':
        this.read(node);
        break;
      case 'assign':
        this.visitAll(node.values);
        for (const [at, target] of node.targets.entries()) this.assign(target, at < node.values.length);
        break;
      case 'var':
        this.visitAll(node.values);
        for (const [at, name] of node.names.entries()) this.declare(name, at < node.values.length);
        break;
      case 'func':
        if (node.name) this.declare(node.name, parent?.kind === 'expression');
        this.within(node, () => this.body(node.parameters, node.body));
        break;
      case 'forIn':
        this.visit(node.collection);
        this.within(node, () => this.loopOver(node));
        break;
      case 'for':
        this.within(node, () => this.visitAll(childrenOf(node)));
        break;
      case 'if':
      case 'switch':
        for (const child of childrenOf(node)) {
          if (child.kind === 'block') this.within(child, () => this.visit(child));
          else this.visit(child);
        }
        break;
      case 'try':
        this.within(node, () => this.attempt(node));
        break;
      case 'module':
        this.declare(node.name);
        this.within(node, () => this.module(node));
        break;
      default:
        if (node.kind === 'delete' && node.target.kind === 'string') {
          this.result.references.set(node.target, this.lookUp(node.target.value));
        }
        if ('type' in node && node.type) this.type(node.type);
        for (const child of childrenOf(node)) this.visit(child, node);
    }
  }

  private visitAll(nodes: readonly Node[]): void {
    for (const node of nodes) this.visit(node);
  }

  private body(names: readonly Name[], body: Block): void {
    for (const name of names) this.declare(name);
    this.visit(body);
  }

  /** Over a slice, the second name is never set. */
  private loopOver({ names, body }: NodeOf<'forIn'>): void {
    for (const [at, name] of names.entries()) this.declare(name, at === 0);
    this.visit(body);
  }

  /** The three blocks share a scope, and any of what the first two set may be missing afterwards. */
  private attempt({ body, errorName, handler, finalizer }: NodeOf<'try'>): void {
    this.visit(body);
    this.known.get(this.scope)?.clear();
    this.body(errorName ? [errorName] : [], handler);
    this.known.get(this.scope)?.clear();
    if (finalizer) this.visit(finalizer);
  }

  private module(node: NodeOf<'module'>): void {
    const members = [...this.memberNames].map((name): [string, Reference] => [name, this.lookUp(name, true)]);
    this.result.moduleMembers.set(node, new Map(members));
    this.visit(node.body);
  }

  private type(type: TypeNode): void {
    if (type.kind === 'structType') for (const field of type.fields) this.type(field.type);
    else if (type.kind !== 'namedType') this.type(type.elem);
    else if (type.path.length > 1) this.read(type.path[0] as Name);
    if (type.kind === 'mapType') this.type(type.key);
  }
}
