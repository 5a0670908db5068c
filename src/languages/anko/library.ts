/**
 * How a Go package is offered to scripts. The declaration is plain data, which the compiler and the
 * editor read on the host. The implementation runs in the sandbox, and is bound to it by name.
 */

/**
 * A Go type or signature as Go writes it: `time.Duration`, `func(s, sep string) []string`,
 * `func(format string, a ...any) (n int, err error)`. Named types carry their package.
 */
export type Declared = string;

export interface PackageDeclaration {
  /** Functions and constants. */
  members: Readonly<Record<string, Declared>>;
  /** What `make` and `new` accept after the package's name: `{ Time: 'time.Time' }`. */
  types?: Readonly<Record<string, Declared>>;
  /** By the receiver's type, such as `time.Time` or `*bytes.Buffer`. The receiver is not in the signature. */
  methods?: Readonly<Record<string, Readonly<Record<string, Declared>>>>;
}

/**
 * Takes and gives native forms: arguments arrive converted as anko converts them, and results are boxed.
 *
 * - An integer of any type is an `Int`, a float a number, and a named or opaque type what its box holds.
 * - An interface (`any`, `error`, `io.Writer`) is a `GoValue`, unchecked.
 * - A slice arrives as a `GoSlice`. As a result it may be anything that `box` takes.
 * - A function arrives as a JavaScript function on native forms.
 * - Variadic arguments arrive as one array, and several results leave as one.
 *
 * It throws a `GoPanic` where Go panics, and a `Refusal` for what the preview does not run.
 */
export type NativeFunction = (...parameters: never[]) => unknown;

export interface PackageImplementation {
  /** A `NativeFunction`, or the native form of a constant. */
  members: Readonly<Record<string, unknown>>;
  /** The receiver is the first parameter. */
  methods?: Readonly<Record<string, Readonly<Record<string, NativeFunction>>>>;
}

/** Something that a gateway would run but the preview cannot. A script's `try` does not catch it. */
export class Refusal extends Error {
  override name = 'Refusal';

  constructor(what: string) {
    super(`The preview does not run ${what}.`);
  }
}
