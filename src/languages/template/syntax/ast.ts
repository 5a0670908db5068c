import type { Diagnostic, Range } from '../../../model/diagnostic.ts';
import type { FunctionName } from '../functions.ts';

export interface Name extends Range {
  name: string;
}

export type Constant =
  | { kind: 'bool'; value: boolean }
  /** The value is a byte string. */
  | { kind: 'string'; value: string }
  /** It may be too large for an int, which Go notices only when it is used. */
  | { kind: 'int'; value: bigint }
  | { kind: 'float'; value: number }
  | { kind: 'complex'; real: number; imaginary: number };

export type Operand = Range &
  (
    | Constant
    | { kind: 'dot' }
    | { kind: 'nil' }
    | { kind: 'function'; name: FunctionName }
    | { kind: 'variable'; name: string }
    | { kind: 'group'; pipeline: Pipeline }
    /** In `.a.b` the base is a dot of no width. */
    | { kind: 'field'; base: Operand; steps: Name[] }
  );

export interface Command extends Range {
  head: Operand;
  args: Operand[];
}

/** It has no commands where it could not be parsed. */
export interface Pipeline extends Range {
  variables: Name[];
  /** `=` rather than `:=`. */
  assigns: boolean;
  commands: Command[];
}

export interface Text extends Range {
  kind: 'text';
  /** After trimming. */
  text: string;
}

/** Its range includes the braces. */
export interface Action extends Range {
  kind: 'action';
  pipeline: Pipeline;
}

export interface Branch {
  pipeline: Pipeline;
  body: Statement[];
}

/** Its range is that of the opening action. Only `if` has more than one branch. */
export interface Control extends Range {
  kind: 'if' | 'with' | 'range';
  branches: Branch[];
  otherwise?: Statement[];
}

export interface Invocation extends Range {
  kind: 'template';
  target: Name;
  pipeline?: Pipeline;
}

export type Statement = Text | Action | Control | Invocation | { kind: 'break' } | { kind: 'continue' };

export interface Definition {
  name: Name;
  body: Statement[];
}

export interface Template {
  source: string;
  body: Statement[];
  definitions: Map<string, Definition>;
  /** The variables that `=` sets somewhere. */
  reassigned: Set<string>;
  /** What Go's parser would refuse. */
  errors: Diagnostic[];
}
