import { BUILT_INS } from './builtins.ts';
import type { Declared } from './library.ts';
import { PACKAGES } from './packages/declarations.ts';
import { canonicalType } from './signature.ts';

// What the library declares, with types spelled as `%T` spells them. Names come from scripts, so only own keys count.

/** The built-in functions count as the members of a package that cannot be imported. */
export const BUILT_IN_PATH = '';

export interface DeclaredMethod {
  path: string;
  receiver: string;
  type: string;
}

const METHODS = new Map(
  Object.entries(PACKAGES).flatMap(([path, { methods = {} }]) =>
    Object.entries(methods).map(([receiver, members]) => [receiver, { path, receiver, members }] as const),
  ),
);

function typeIn(table: Readonly<Record<string, Declared>> | undefined, name: string): string | undefined {
  return table && Object.hasOwn(table, name) ? canonicalType(table[name] as Declared) : undefined;
}

export function isPackage(path: string): boolean {
  return Object.hasOwn(PACKAGES, path);
}

export function declaredMember(path: string, name: string): string | undefined {
  return typeIn(path === BUILT_IN_PATH ? BUILT_INS : PACKAGES[path]?.members, name);
}

export function declaredTypeName(path: string, name: string): string | undefined {
  return typeIn(PACKAGES[path]?.types, name);
}

export function hasMethods(type: string): boolean {
  return METHODS.has(type);
}

/** anko takes an address, or follows a pointer, to reach a method. */
export function declaredMethod(receiverType: string, name: string): DeclaredMethod | undefined {
  for (const candidate of [receiverType, receiverType[0] === '*' ? receiverType.slice(1) : `*${receiverType}`]) {
    const methods = METHODS.get(candidate);
    const type = typeIn(methods?.members, name);
    if (methods && type) return { path: methods.path, receiver: candidate, type };
  }
  return undefined;
}
