import { hasMethods } from '../declared.ts';
import type { NodeOf } from '../syntax/ast.ts';

/** A Go type by its `%T` name. Compiled code holds such a value in its native form, without a box. */
export interface KnownType {
  kind: 'known';
  name: string;
  /** The bounds of an integer. */
  min: number;
  max: number;
  /** A slice or map that may also be plain nil. */
  orNil: boolean;
  /** A string that needs no escapes in JSON. */
  isPlain?: true;
}

/** What the compiler knows of a value. `never` means that nothing has been seen to get there. */
export type StaticType =
  | { kind: 'never' | 'nil' | 'any' }
  | KnownType
  | { kind: 'package'; path: string }
  /** Both are held as plain JavaScript functions. */
  | { kind: 'goFunction'; path: string; name: string; signature: string }
  | { kind: 'function'; node: NodeOf<'func'> }
  /** Several results, held as an array. */
  | { kind: 'tuple'; items: StaticType[] };

export const NEVER: StaticType = { kind: 'never' };
export const NIL: StaticType = { kind: 'nil' };
export const ANY: StaticType = { kind: 'any' };

export const INT32_MAX = 2 ** 31 - 1;
export const UINT32_MAX = 2 ** 32 - 1;
export const SAFE = Number.MAX_SAFE_INTEGER;
export const BYTES = '[]uint8';
export const LIST = '[]interface {}';
export const MAP = 'map[interface {}]interface {}';

/** The integer types whose values are also their values as an int64. */
const INTEGERS = new Map([
  ['int64', [-Infinity, Infinity]],
  ['int', [-Infinity, Infinity]],
  ['int32', [-INT32_MAX - 1, INT32_MAX]],
  ['uint32', [0, UINT32_MAX]],
  ['uint8', [0, 255]],
]);
const SCALARS = new Set([...INTEGERS.keys(), 'uint', 'uint64', 'float32', 'float64', 'string', 'bool']);

/** An interface, or a type that the compiler has no use for, is `any`. */
export function known(name: string): StaticType {
  if (!SCALARS.has(name) && !isContainer(name) && !hasMethods(name)) return ANY;
  const [min = -Infinity, max = Infinity] = INTEGERS.get(name) ?? [];
  return { kind: 'known', name, min, max, orNil: false };
}

/** Bounds past what a number holds exactly mean that it may have wrapped, and so may be anything. */
export function int64(min: number, max: number): KnownType {
  const exact = min >= -SAFE && max <= SAFE;
  return { kind: 'known', name: 'int64', min: exact ? min : -Infinity, max: exact ? max : Infinity, orNil: false };
}

export const INT64 = int64(-Infinity, Infinity);
export const BOOL = known('bool');
export const STRING = known('string');
export const PLAIN_STRING: StaticType = { ...(STRING as KnownType), isPlain: true };
export const FLOAT64 = known('float64');

export function isContainer(name: string): boolean {
  return name.startsWith('[]') || name.startsWith('map[');
}

/** Undefined unless the value is sure to be of that type. */
export function nameOf(type: StaticType): string | undefined {
  return type.kind === 'known' && !type.orNil ? type.name : undefined;
}

/** The type of the elements, if it is a slice (or nil). */
export function elementName(type: StaticType): string | undefined {
  return type.kind === 'known' && type.name.startsWith('[]') ? type.name.slice(2) : undefined;
}

/** A map that is an element may be a nil map, which a known map never is. */
export function elementType(element: string): StaticType {
  return element.startsWith('map[') ? ANY : known(element);
}

export function isInteger(type: StaticType): type is KnownType {
  return type.kind === 'known' && INTEGERS.has(type.name);
}

export function isPlain(type: StaticType): boolean {
  return type.kind === 'known' && type.isPlain === true;
}

export function isUnsigned(type: StaticType): boolean {
  return nameOf(type)?.startsWith('uint') ?? false;
}

export function fits(type: KnownType, min: number, max: number): boolean {
  return type.min >= min && type.max <= max;
}

/** The least that covers both. It is `a` itself if that does. */
export function join(a: StaticType, b: StaticType): StaticType {
  if (b.kind === 'never' || a.kind === 'any') return a;
  if (a.kind === 'never') return b;
  if (a.kind === 'known' && b.kind === 'nil') return isContainer(a.name) ? join(a, { ...a, orNil: true }) : ANY;
  if (a.kind === 'nil') return b.kind === 'nil' ? a : b.kind === 'known' ? join(b, a) : ANY;
  if (a.kind === 'known' && b.kind === 'known' && a.name === b.name) {
    if (a.isPlain && !b.isPlain) return b;
    if (fits(b, a.min, a.max) && (a.orNil || !b.orNil)) return a;
    return { ...a, min: Math.min(a.min, b.min), max: Math.max(a.max, b.max), orNil: a.orNil || b.orNil };
  }
  if (a.kind === 'tuple' && b.kind === 'tuple' && a.items.length === b.items.length) {
    const items = a.items.map((item, at) => join(item, b.items[at] as StaticType));
    return items.every((item, at) => item === a.items[at]) ? a : { kind: 'tuple', items };
  }
  if (a.kind === 'function' && b.kind === 'function') return a.node === b.node ? a : ANY;
  if (a.kind === 'goFunction' && b.kind === 'goFunction') return a.path === b.path && a.name === b.name ? a : ANY;
  return a.kind === 'package' && b.kind === 'package' && a.path === b.path ? a : ANY;
}

/** Bounds that keep growing jump to the next of a few steps, so that inference ends. */
export function widen(type: StaticType): StaticType {
  if (type.kind === 'tuple') return { ...type, items: type.items.map(widen) };
  if (type.kind !== 'known') return type;
  const max = [0xffff, INT32_MAX, UINT32_MAX].find((step) => type.max <= step) ?? Infinity;
  const min = [0, -INT32_MAX - 1].find((step) => type.min >= step) ?? -Infinity;
  return Number.isFinite(max - min) ? { ...type, min, max } : { ...type, min: -Infinity, max: Infinity };
}
