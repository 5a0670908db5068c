import type { AnyNode, CallExpression, MemberExpression, NewExpression, ObjectExpression, Property } from 'acorn';
import { findNodeAfter } from 'acorn-walk';
import { keysOf, libraryCall, operate, restOf } from './script-library.ts';
import {
  calculated,
  constantOf,
  either,
  listOf,
  memberOf,
  membersOf,
  nothing,
  objectOf,
  type Scope,
  type Value,
} from './script-values.ts';

/** Loops within loops, and helpers that call helpers, multiply the work. */
const MOST_VISITS = 200_000;
const BRANCHING = /^(IfStatement|SwitchStatement|ConditionalExpression|LogicalExpression)$/;

export class TooIntricate extends Error {}

const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === 'string';
const within = (outer: Scope): Scope => ({ variables: new Map(), outer });

function branches(body: AnyNode): boolean {
  return findNodeAfter(body, body.start, (type) => BRANCHING.test(type)) !== undefined;
}

/** Goes through a script once, along every branch, with `Value`s in place of real values. */
export class ScriptWalker {
  private visits = 0;
  /** The tests that decide whether the current statement runs. */
  private conditions: Value[] = [];
  private readonly running = new Set<AnyNode>();

  visit(node: AnyNode | null | undefined, scope: Scope): Value {
    if (!node) return nothing();
    if (++this.visits > MOST_VISITS) throw new TooIntricate();
    const of = (inner?: AnyNode | null): Value => this.visit(inner, scope);
    switch (node.type) {
      case 'Program':
      case 'BlockStatement': {
        const block = within(scope);
        const declared = (statement: AnyNode): number => Number(statement.type === 'FunctionDeclaration');
        for (const statement of node.body.toSorted((a, b) => declared(b) - declared(a))) this.visit(statement, block);
        return nothing();
      }
      case 'FunctionDeclaration':
        if (node.id) scope.variables.set(node.id.name, { sources: [], routine: { node, scope } });
        return nothing();
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return { sources: [], routine: { node, scope } };
      case 'VariableDeclaration':
        for (const { id, init } of node.declarations) {
          this.bind(id, of(init), scope, node.kind === 'var' ? functionScope(scope) : scope);
        }
        return nothing();
      case 'ReturnStatement': {
        const { call = {} } = functionScope(scope);
        call.result = this.chosen(call.result, of(node.argument), true);
        return nothing();
      }
      case 'IfStatement':
        return this.under(of(node.test), () => calculated(undefined, of(node.consequent), of(node.alternate)));
      case 'SwitchStatement':
        return this.under(of(node.discriminant), () => calculated(undefined, ...node.cases.map(of)));
      case 'CatchClause':
        return this.under(nothing(), () => of(node.body));
      case 'ForStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        // The counter is stepped first, so that it is no longer taken for its first value.
        if (node.type === 'ForStatement') [node.init, node.update].forEach(of);
        return this.under(of(node.test), () => of(node.body));
      case 'ForInStatement':
      case 'ForOfStatement': {
        const over = of(node.right);
        const list = node.type === 'ForInStatement' && over.members ? listOf(keysOf(over), true) : over;
        const target = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left;
        return this.repeat(list, node.body, (item) => {
          const turn = within(scope);
          this.bind(target, item, turn, turn);
          return this.visit(node.body, turn);
        });
      }
      case 'Identifier':
        return holderOf(node.name, scope).variables.get(node.name) ?? nothing();
      case 'Literal':
        if (typeof node.value === 'string' || typeof node.value === 'number') return constantOf(node.value);
        return calculated(typeof node.value === 'boolean' ? 'bit' : undefined);
      case 'TemplateLiteral':
        return node.quasis
          .flatMap(({ value }, at) => [constantOf(value.cooked ?? ''), ...node.expressions.slice(at, at + 1).map(of)])
          .reduce((text, piece) => operate('+', text, piece));
      case 'ArrayExpression': {
        const items = node.elements.map(of);
        return node.elements.some((item) => item?.type === 'SpreadElement')
          ? calculated('json', ...items)
          : listOf(items);
      }
      case 'ObjectExpression':
        return this.object(node, scope);
      case 'MemberExpression':
        return memberOf(of(node.object), this.keyOf(node, scope));
      case 'ChainExpression':
        return of(node.expression);
      case 'SequenceExpression':
        return node.expressions.map(of).at(-1) ?? nothing();
      case 'BinaryExpression':
        return operate(node.operator, of(node.left), of(node.right));
      case 'LogicalExpression': {
        const left = of(node.left);
        const right = this.under(left, () => of(node.right));
        return either(left, right, []);
      }
      case 'ConditionalExpression': {
        const test = of(node.test);
        return this.under(test, () => either(of(node.consequent), of(node.alternate), [test]));
      }
      case 'UnaryExpression':
        if (node.operator !== 'delete') return operate(node.operator.replace('+', '*'), of(node.argument), nothing());
        if (node.argument.type !== 'MemberExpression') return nothing();
        return this.setMember(of(node.argument.object), this.keyOf(node.argument, scope), undefined, node);
      case 'UpdateExpression':
        return this.bind(node.argument, calculated('float', of(node.argument)), scope);
      case 'AssignmentExpression': {
        const operator = node.operator.slice(0, -1);
        if (!operator) return this.bind(node.left, of(node.right), scope);
        const [left, right] = [of(node.left), of(node.right)];
        const value = /&&|\|\||\?\?/.test(operator) ? either(left, right, []) : operate(operator, left, right);
        return this.bind(node.left, value, scope);
      }
      case 'CallExpression':
      case 'NewExpression':
        return this.call(node, scope);
      default:
        return calculated('json', ...Object.values(node).flat().filter(isNode).map(of));
    }
  }

  private under(condition: Value, action: () => Value): Value {
    this.conditions.push(condition);
    const result = action();
    this.conditions.pop();
    return result;
  }

  /** What a place holds after a write that may not happen. */
  private chosen(before: Value | undefined, value: Value, doubtful = false): Value {
    if (this.conditions.length === 0 && !(doubtful && before)) return value;
    const wasEmpty = before?.guessed || (before?.type === undefined && !before?.sources.length);
    return either(wasEmpty ? undefined : before, value, this.conditions);
  }

  /** A loop over an object's keys is followed key by key only if it treats them all alike. */
  private repeat(list: Value, body: AnyNode, turn: (item: Value) => Value): Value {
    if (list.items && !(list.enumerated && branches(body))) return listOf(list.items.map(turn));
    return this.under(list, () => calculated('json', list, turn(calculated('json', list))));
  }

  private keyOf(node: MemberExpression | Property, scope: Scope): Value {
    const key = node.type === 'Property' ? node.key : node.property;
    return !node.computed && key.type === 'Identifier' ? constantOf(key.name) : this.visit(key, scope);
  }

  /** Assigns to a pattern or, given a scope to declare in, declares its variables. */
  private bind(target: AnyNode | null | undefined, value: Value, scope: Scope, declareIn?: Scope): Value {
    if (target?.type === 'Identifier') {
      const { variables } = declareIn ?? holderOf(target.name, scope);
      variables.set(target.name, declareIn ? value : this.chosen(variables.get(target.name), value));
    } else if (target?.type === 'MemberExpression') {
      this.setMember(this.visit(target.object, scope), this.keyOf(target, scope), value, target);
    } else if (target?.type === 'AssignmentPattern') {
      this.bind(target.left, either(value, this.visit(target.right, scope), []), scope, declareIn);
    } else if (target?.type === 'RestElement') {
      this.bind(target.argument, calculated('json', value), scope, declareIn);
    } else if (target?.type === 'ArrayPattern') {
      for (const [at, item] of target.elements.entries()) {
        this.bind(item, item?.type === 'RestElement' ? value : memberOf(value, constantOf(at)), scope, declareIn);
      }
    } else if (target?.type === 'ObjectPattern') {
      const taken: Value[] = [];
      for (const property of target.properties) {
        if (property.type === 'RestElement') this.bind(property.argument, restOf(value, taken), scope, declareIn);
        else {
          const key = this.keyOf(property as Property, scope);
          taken.push(key);
          this.bind(property.value, memberOf(value, key), scope, declareIn);
        }
      }
    }
    return value;
  }

  /** Without a value it deletes. */
  private setMember(object: Value, key: Value, value: Value | undefined, node: AnyNode): Value {
    const name = key.constant;
    if (name === undefined || object.items) {
      object.sources = calculated(undefined, object, key, value ?? nothing()).sources;
      object.items = undefined;
      if (object.members) object.blindAt ??= node.start;
      return object;
    }
    object.members ??= new Map();
    if (value) object.members.set(name, this.chosen(object.members.get(name), value));
    else if (this.conditions.length === 0) object.members.delete(name);
    else object.doubtful = new Set(object.doubtful).add(name);
    return object;
  }

  private spread(object: Value, from: Value, node: AnyNode): Value {
    if (!from.members && from.type) this.setMember(object, nothing(), from, node);
    for (const [key, member] of membersOf(from)) this.setMember(object, constantOf(key), member, node);
    object.blindAt ??= from.blindAt;
    return object;
  }

  private object(node: ObjectExpression, scope: Scope): Value {
    const object = objectOf(new Map());
    // Whatever decides that the literal is reached, its members are certain within it.
    const { conditions } = this;
    for (const property of node.properties) {
      const key = property.type === 'Property' ? this.keyOf(property, scope) : undefined;
      const value = this.visit(property.type === 'Property' ? property.value : property.argument, scope);
      this.conditions = [];
      if (key) this.setMember(object, key, value, property);
      else this.spread(object, value, property);
      this.conditions = conditions;
    }
    return object;
  }

  private call(node: CallExpression | NewExpression, scope: Scope): Value {
    const { callee } = node;
    const values = node.arguments.map((argument) => this.visit(argument, scope));
    const isMethod = callee.type === 'MemberExpression';
    const receiver = isMethod ? this.visit(callee.object, scope) : nothing();
    const method = isMethod ? (this.keyOf(callee, scope).constant ?? '') : '';
    const own = isMethod ? receiver.members?.get(method) : this.visit(callee, scope);
    if (own?.routine) return this.enter(own, values);

    const nameOf = (named: AnyNode): string => (named.type === 'Identifier' ? named.name : '');
    const name = isMethod ? `${nameOf(callee.object)}.${method}` : nameOf(callee);
    const [first = nothing(), ...others] = values;
    if (name === 'Object.assign') return others.reduce((object, from) => this.spread(object, from, node), first);
    if (!first.routine) return libraryCall(name, receiver, values);
    const results = this.repeat(receiver, first.routine.node.body, (item) =>
      this.enter(first, method === 'reduce' ? [others[0] ?? item, item] : [item]),
    );
    return libraryCall(name, receiver, [results, ...others]);
  }

  private enter({ routine }: Value, values: Value[]): Value {
    if (!routine || this.running.has(routine.node as AnyNode)) return calculated('json', ...values);
    const { node } = routine;
    const scope: Scope = { ...within(routine.scope), call: {} };
    for (const [at, parameter] of node.params.entries()) {
      const value = parameter.type === 'RestElement' ? listOf(values.slice(at)) : values[at];
      this.bind(parameter, value ?? nothing(), scope, scope);
    }
    this.running.add(node as AnyNode);
    const result = this.visit(node.body, scope);
    this.running.delete(node as AnyNode);
    return scope.call?.result ?? result;
  }
}

function functionScope(scope: Scope): Scope {
  return scope.call || !scope.outer ? scope : functionScope(scope.outer);
}

/** The outermost scope takes what nothing declares. */
function holderOf(name: string, scope: Scope): Scope {
  return scope.variables.has(name) || !scope.outer ? scope : holderOf(name, scope.outer);
}
