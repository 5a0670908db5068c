import type { Declared } from '../../library.ts';

export type Declarations = Record<string, Declared>;

/** Gives several names one type. */
export function alike(names: string | readonly string[], declared: Declared): Declarations {
  return Object.fromEntries((typeof names === 'string' ? names.split(' ') : names).map((name) => [name, declared]));
}
