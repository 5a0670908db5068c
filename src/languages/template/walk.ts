import { byteStringToText } from '../../model/text.ts';
import { FUNCTIONS, type FunctionName } from './functions.ts';
import { itemShape, memberShape, type Shape, UNKNOWN } from './shapes.ts';
import type {
  Action,
  Command,
  Control,
  Invocation,
  Name,
  Operand,
  Pipeline,
  Statement,
  Template,
} from './syntax/ast.ts';

/** A variable in scope, and through `outer` all the others. */
export interface Binding {
  name: string;
  shape: Shape;
  /** Absent for `$`. */
  declaration?: Name;
  outer?: Binding;
}

export interface Scope {
  dot: Shape;
  variables: Binding;
}

export interface Call {
  name: FunctionName;
  command: Command;
  piped?: Command;
  /** With the piped value last. */
  args: Shape[];
}

export interface Visitor {
  pipeline?(pipeline: Pipeline, scope: Scope): void;
  variable?(use: Name, binding: Binding | undefined): void;
  step?(step: Name, receiver: Shape): void;
  call?(call: Call): void;
  print?(action: Action, shape: Shape): void;
  invocation?(invocation: Invocation): void;
}

export function findBinding(variables: Binding, name: string): Binding | undefined {
  let binding: Binding | undefined = variables;
  while (binding && binding.name !== name) binding = binding.outer;
  return binding;
}

/** Follows the sample's shapes through a template. A defined template gets the shape of its first use. */
export function walk(template: Template, root: Shape, visitor: Visitor): void {
  const given = new Map<string, Shape>();
  new Walker(template, visitor, given, root).block(template.body);
  for (const [name, { body }] of template.definitions) {
    new Walker(template, visitor, given, given.get(name) ?? UNKNOWN).block(body);
  }
}

class Walker {
  private scope: Scope;

  constructor(
    private readonly template: Template,
    private readonly visitor: Visitor,
    private readonly given: Map<string, Shape>,
    dot: Shape,
  ) {
    this.scope = { dot, variables: { name: '$', shape: dot } };
  }

  block(body: Statement[], dot = this.scope.dot): void {
    const outer = this.scope;
    this.scope = { ...outer, dot };
    for (const statement of body) this.statement(statement);
    this.scope = outer;
  }

  private statement(statement: Statement): void {
    if (statement.kind === 'action') {
      const shape = this.pipeline(statement.pipeline);
      if (statement.pipeline.variables.length === 0) this.visitor.print?.(statement, shape);
    } else if (statement.kind === 'template') {
      const shape = statement.pipeline ? this.pipeline(statement.pipeline) : UNKNOWN;
      if (!this.given.has(statement.target.name)) this.given.set(statement.target.name, shape);
      this.visitor.invocation?.(statement);
    } else if ('branches' in statement) this.control(statement);
  }

  private control({ kind, branches, otherwise = [] }: Control): void {
    const outer = this.scope;
    for (const { pipeline, body } of branches) {
      const shape = this.pipeline(pipeline, kind === 'range');
      this.block(body, kind === 'if' ? outer.dot : kind === 'with' ? shape : itemShape(shape));
    }
    this.block(otherwise);
    this.scope = outer;
  }

  private pipeline(pipeline: Pipeline, isRange = false): Shape {
    this.visitor.pipeline?.(pipeline, this.scope);
    const { commands, variables, assigns } = pipeline;
    let shape = UNKNOWN;
    for (const [index, command] of commands.entries()) shape = this.command(command, commands[index - 1], shape);

    const key: Shape = { type: shape.type === 'list' ? 'int' : shape.type === 'map' ? 'string' : 'unknown' };
    const values = isRange ? [key, itemShape(shape)].slice(-variables.length) : [shape];
    for (const [index, declaration] of variables.entries()) {
      if (!assigns) this.declare(declaration, values[index] ?? UNKNOWN);
      this.variable(declaration);
    }
    return shape;
  }

  private declare(declaration: Name, value: Shape): void {
    const { name } = declaration;
    const shape = this.template.reassigned.has(name) ? UNKNOWN : value;
    this.scope = { ...this.scope, variables: { name, shape, declaration, outer: this.scope.variables } };
  }

  private variable(use: Name): Shape {
    const binding = findBinding(this.scope.variables, use.name);
    this.visitor.variable?.(use, binding);
    return binding?.shape ?? UNKNOWN;
  }

  private command(command: Command, piped?: Command, carried = UNKNOWN): Shape {
    const { head } = command;
    const args = command.args.map((arg) => this.operand(arg));
    if (head.kind !== 'function') return this.operand(head);
    if (piped) args.push(carried);
    this.visitor.call?.({ name: head.name, command, piped, args });
    const [first = UNKNOWN] = args;
    if (head.name === 'slice') return first.type === 'list' ? first : UNKNOWN;
    if (head.name !== 'index' || piped) return { type: FUNCTIONS[head.name].gives ?? 'unknown' };
    return command.args.slice(1).reduce((shape, key) => {
      if (key.kind === 'string') return memberShape(shape, byteStringToText(key.value));
      return key.kind === 'int' ? memberShape(shape, Number(key.value)) : itemShape(shape);
    }, first);
  }

  private operand(operand: Operand): Shape {
    switch (operand.kind) {
      case 'dot':
        return this.scope.dot;
      case 'variable':
        return this.variable(operand);
      case 'group':
        return this.pipeline(operand.pipeline);
      case 'function':
        return this.command({ ...operand, head: operand, args: [] });
      case 'field':
        return operand.steps.reduce((receiver, step) => {
          this.visitor.step?.(step, receiver);
          return memberShape(receiver, step.name);
        }, this.operand(operand.base));
      case 'nil':
      case 'complex':
        return UNKNOWN;
      default:
        return { type: operand.kind };
    }
  }
}
