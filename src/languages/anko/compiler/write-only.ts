import { type Block, type Name, type Node, walk } from '../syntax/ast.ts';
import type { Scopes, Variable } from './scopes.ts';

/** A statement that puts one value somewhere, and whose own value goes nowhere. */
interface Store {
  how: 'set' | 'element' | 'append';
  /** The identifier or declared name that holds the value afterwards. */
  holder: Name | Node;
  value: Node;
}

/** Following values costs more than linear time, and recurses. */
const MOST_PLACES = 1500;

const isUntypedLiteral = (node: Node): boolean => (node.kind === 'map' || node.kind === 'array') && !node.type;

/** The map literals that nothing changes, and nothing but `json.Marshal` looks into. They need not be maps. */
export function findWriteOnlyMaps(script: Block, scopes: Scopes): Set<Node> {
  const flow = new Flow(script, scopes);
  if (flow.size > MOST_PLACES) return new Set();
  return new Set(flow.maps.filter((literal) => flow.isOnlyMarshalled(literal)));
}

function storeIn(statement: Node): Store | undefined {
  if (statement.kind === 'expression' && statement.expression.kind === 'update') {
    const { operator, target, value } = statement.expression;
    return operator === '+' ? { how: 'append', holder: target, value } : undefined;
  }
  if (statement.kind !== 'assign' && statement.kind !== 'var') return undefined;
  const [target, ...others] = statement.kind === 'var' ? statement.names : statement.targets;
  const [value, ...more] = statement.values;
  if (!target || !value || others.length + more.length > 0) return undefined;
  const isElement = 'kind' in target && (target.kind === 'index' || target.kind === 'member');
  return isElement ? { how: 'element', holder: target.object, value } : { how: 'set', holder: target, value };
}

class Flow {
  readonly maps: Node[] = [];
  private readonly parents = new Map<Node, Node | undefined>();
  private readonly storeOf = new Map<Name | Node, Store>();
  private readonly uses = new Map<Variable, { stores: Store[]; reads: Node[] }>();
  private readonly verdicts = new Map<Variable, boolean>();

  constructor(
    script: Block,
    private readonly scopes: Scopes,
  ) {
    walk(script, (node, parent) => {
      this.parents.set(node, parent);
      if (node.kind === 'map' && !node.type) this.maps.push(node);
      const store = storeIn(node);
      if (store && !this.givesResult(node)) {
        this.storeOf.set(store.holder, store).set(store.value, store);
        this.usesOf(store.holder)?.stores.push(store);
      }
      if (node.kind === 'identifier' && this.storeOf.get(node)?.holder !== node) this.usesOf(node)?.reads.push(node);
    });
  }

  get size(): number {
    return this.maps.length + this.storeOf.size;
  }

  /** A literal that is a variable's whole value is changed by any other store into that variable. */
  isOnlyMarshalled(literal: Node): boolean {
    const store = this.storeOf.get(literal);
    const uses = store?.how === 'set' ? this.usesOf(store.holder) : undefined;
    const isTouched = uses?.stores.some(({ how }) => how !== 'set') || uses?.reads.some((read) => this.isCounted(read));
    return !isTouched && this.endsInMarshal(literal);
  }

  private endsInMarshal(value: Node): boolean {
    const parent = this.parents.get(value) as Node;
    if (parent.kind === 'call') return parent.args[0] === value && !parent.spread && this.isMarshal(parent.callee);
    if (parent.kind === 'map' && parent.entries.some(({ key }) => key === value)) return false;
    if (isUntypedLiteral(parent)) return this.endsInMarshal(parent);
    const store = this.storeOf.get(value);
    if (store?.value !== value || !this.isWriteOnly(store.holder)) return false;
    // Only a list takes what is added to it without looking at it.
    const isList = ({ how, value: whole }: Store): boolean => how !== 'set' || whole.kind === 'array';
    return store.how !== 'append' || this.usesOf(store.holder)?.stores.every(isList) === true;
  }

  /** Whether it is a local that only holds literals, and whose content only `json.Marshal` sees. */
  private isWriteOnly(name: Name | Node): boolean {
    const variable = this.variableOf(name);
    const uses = this.usesOf(name);
    if (!variable?.scope.parent || !uses || uses.stores.length + uses.reads.length !== variable.uses) return false;
    if (!this.verdicts.has(variable)) {
      // For a value that is put into itself.
      this.verdicts.set(variable, false);
      const holdsLiterals = uses.stores.every(({ how, value }) => how !== 'set' || isUntypedLiteral(value));
      const isUnseen = uses.reads.every((read) => this.isCounted(read) || this.endsInMarshal(read));
      this.verdicts.set(variable, holdsLiterals && isUnseen);
    }
    return this.verdicts.get(variable) as boolean;
  }

  private isCounted(read: Node): boolean {
    return this.parents.get(read)?.kind === 'len';
  }

  /** `json.Marshal`, where `json` is only ever the package. */
  private isMarshal(callee: Node): boolean {
    if (callee.kind !== 'member' || callee.member.name !== 'Marshal') return false;
    const uses = this.usesOf(callee.object);
    if (!uses || uses.stores.length + uses.reads.length !== this.variableOf(callee.object)?.uses) return false;
    const isImport = ({ how, value }: Store): boolean =>
      how === 'set' &&
      value.kind === 'import' &&
      value.argument.kind === 'string' &&
      value.argument.value === 'encoding/json';
    return (
      uses.stores.length > 0 &&
      uses.stores.every(isImport) &&
      uses.reads.every((read) => this.parents.get(read)?.kind === 'member')
    );
  }

  /** The value of a function's last statement is its result. */
  private givesResult(statement: Node): boolean {
    const block = this.parents.get(statement);
    if (block?.kind !== 'block') return true;
    if (block.statements.at(-1) !== statement) return false;
    const owner = this.parents.get(block);
    if (!owner || owner.kind === 'func') return true;
    return owner.kind !== 'for' && owner.kind !== 'forIn' && this.givesResult(owner);
  }

  /** Undefined unless the name stands for just one. */
  private variableOf(name: Name | Node): Variable | undefined {
    const isName = !('kind' in name) || name.kind === 'identifier';
    const [variable, ...others] = (isName && this.scopes.references.get(name)?.variables) || [];
    return others.length === 0 ? variable : undefined;
  }

  private usesOf(name: Name | Node): { stores: Store[]; reads: Node[] } | undefined {
    const variable = this.variableOf(name);
    if (variable && !this.uses.has(variable)) this.uses.set(variable, { stores: [], reads: [] });
    return variable && this.uses.get(variable);
  }
}
