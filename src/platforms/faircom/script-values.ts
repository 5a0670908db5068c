import type { Function as FunctionNode } from 'acorn';
import { formatPath, type JsonPath } from '../../model/json.ts';
import type { FieldType } from './settings.ts';

export type Key = string | number;

export interface Scope {
  variables: Map<string, Value>;
  outer?: Scope;
  /** Set on a function's own scope, where `var` declares. */
  call?: { result?: Value };
}

/** What is known of a script's value without running the script. */
export interface Value {
  /** It is exactly what stood at this record path when the script began. */
  origin?: JsonPath;
  /** The record paths that it is calculated from. */
  sources: JsonPath[];
  /** Absent for null, and while nothing is known. */
  type?: FieldType;
  constant?: Key;
  members?: Map<Key, Value>;
  /** The elements of an array that the script spells out. */
  items?: Value[];
  /** The items are the keys, values or entries of an object. */
  enumerated?: boolean;
  routine?: { node: FunctionNode; scope: Scope };
  /** The value that it is the JSON text of. */
  encodes?: Value;
  /** No report has shown it: the script merely reads it. */
  guessed?: boolean;
  /** Members that are deleted on some rows only. */
  doubtful?: Set<Key>;
  /** Where the script sets or deletes a member whose name is known only when it runs. */
  blindAt?: number;
}

export const nothing = (): Value => ({ sources: [] });
export const objectOf = (members: Map<Key, Value>): Value => ({ sources: [], type: 'json', members });

export function constantOf(constant: Key): Value {
  return { sources: [], constant, type: typeof constant === 'string' ? 'varchar' : 'float' };
}

export function sourcesOf(values: readonly Value[]): JsonPath[] {
  const found = new Map<string, JsonPath>();
  const reached = new Set(values);
  for (const { origin, sources, members, items = [] } of reached) {
    for (const path of origin ? [origin] : sources) found.set(formatPath(path), path);
    if (!origin) for (const inner of [...(members?.values() ?? []), ...items]) reached.add(inner);
  }
  return [...found.values()];
}

export function calculated(type: FieldType | undefined, ...from: Value[]): Value {
  return { sources: sourcesOf(from), type };
}

export function listOf(items: Value[], enumerated = false): Value {
  return { sources: [], type: 'json', items, enumerated };
}

export const isNumeric = (type?: FieldType): boolean => /int|real|float|number|money/.test(type ?? '');
export const isText = (type?: FieldType): boolean => /char|date|time/.test(type ?? '');

/** A type that holds both. */
export function widerType(a: FieldType | undefined, b: FieldType | undefined): FieldType | undefined {
  if (!a || !b || a === b) return a ?? b;
  if (isNumeric(a) && isNumeric(b)) return 'float';
  return isText(a) && isText(b) ? 'lvarchar' : 'json';
}

/** The members that are known to be there. */
export function membersOf({ members }: Value): [Key, Value][] {
  return [...(members ?? [])].filter(([, member]) => !member.guessed);
}

const isObject = (value: Value): boolean =>
  value.members !== undefined && (!value.origin || membersOf(value).length > 0);

/** A value that is one or the other, as the conditions decide. */
export function either(a: Value | undefined, b: Value, conditions: readonly Value[], depth = 0): Value {
  if (!a) return b.origin || b.members || b.routine || b.items ? b : calculated(b.type, b, ...conditions);
  if (a === b || (a.origin && a.origin === b.origin)) return a;
  if (isObject(a) !== isObject(b)) return isObject(a) ? a : b;
  if (!isObject(a) || depth > MOST_DEPTH) return calculated(widerType(a.type, b.type), a, b, ...conditions);
  if (b.members?.size === 0) return a;
  const members = new Map(membersOf(a));
  for (const [key, member] of membersOf(b)) members.set(key, either(members.get(key), member, conditions, depth + 1));
  return { ...objectOf(members), blindAt: a.blindAt ?? b.blindAt };
}

/** A script can tie objects into a ring. */
export const MOST_DEPTH = 12;

export function deepCopy(value: Value, copies = new Map<Value, Value>()): Value {
  const known = copies.get(value);
  if (known || !value.members) return known ?? value;
  const members = new Map<Key, Value>();
  const copy = { ...value, members, doubtful: new Set(value.doubtful) };
  copies.set(value, copy);
  for (const [key, member] of value.members) members.set(key, deepCopy(member, copies));
  return copy;
}

export function memberOf(object: Value, key: Value): Value {
  const name = key.constant;
  if (name === undefined) {
    const choices = object.items ?? membersOf(object).map(([, member]) => member);
    const type = choices.map((choice) => choice.type).reduce(widerType, undefined);
    return calculated(type ?? 'json', object, key);
  }
  const member = object.members?.get(name) ?? (typeof name === 'number' ? object.items?.[name] : undefined);
  if (member) return member;
  if (name === 'length') return calculated('bigint', object);
  if (!object.origin) return object.members ? nothing() : calculated('json', object);
  const guess: Value = { origin: [...object.origin, name], sources: [], type: 'json', guessed: true };
  object.members ??= new Map();
  object.members.set(name, guess);
  return guess;
}
