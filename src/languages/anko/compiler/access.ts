import { declaredMember } from '../declared.ts';
import type { Expression, NodeOf } from '../syntax/ast.ts';
import { compileExpression } from './expressions.ts';
import { integerLiteral } from './integers.ts';
import { stringLiteral } from './literals.ts';
import {
  ANY,
  elementName,
  elementType,
  INT32_MAX,
  int64,
  type KnownType,
  known,
  MAP,
  nameOf,
  STRING,
  type StaticType,
} from './static-type.ts';
import type { Unit } from './unit.ts';
import { anyValue, boxed, isSimple, settled, sharing, unboxed, type Value, watchOnce } from './values.ts';

export const isInt64 = ({ type }: Value): boolean => nameOf(type) === 'int64';

export function compileSettled(unit: Unit, node: Expression): Value {
  return settled(unit, compileExpression(unit, node));
}

/** The element at a position that is known to be inside a slice of a known type. */
export function elementAt(slice: Value, position: string): Value {
  const element = elementName(slice.type) as string;
  const code = `${slice.code}.items[${slice.code}.offset+${position}]`;
  return element === 'uint8' ? { code, type: known(element) } : unboxed(code, elementType(element));
}

/** What the place of an element lies in, for an alias. Undefined for what has no such places. */
export function containerOf(container: Value, key?: Value): string | undefined {
  if (container.type.kind === 'known') return elementName(container.type) ? container.type.name : undefined;
  return key && nameOf(key.type) === 'string' ? undefined : 'any';
}

export function compileIndex(unit: Unit, node: NodeOf<'index'>): Value {
  const container = compileSettled(unit, node.object);
  const key = compileExpression(unit, node.index);
  const general = (holder: Value, at: Value): string =>
    unit.call('index', [boxed(unit, holder), boxed(unit, at), ...unit.watchedSite(node)], node);
  const element = elementName(container.type);
  const type = element ? elementType(element) : nameOf(container.type) === 'string' ? STRING : ANY;
  const inline = (slice: Value, at: Value): string =>
    `${(at.type as KnownType).min < 0 ? `${at.code}>=0&&` : ''}${at.code}<${slice.code}?.length?${elementAt(slice, at.code).code}:${general(slice, at)}`;
  const inMap = (map: Value, at: Value): string => {
    const watching = unit.watches && isInt64(at) ? `${watchOnce(unit, unit.site(node), [map, at])},` : '';
    return `${watching}${map.code}.entries.get(${at.code})??${general(map, at)}`;
  };
  const isPlainKey = nameOf(container.type) === MAP && (isInt64(key) || nameOf(key.type) === 'string');
  const value =
    isPlainKey || (element && isInt64(key))
      ? { code: sharing(unit, [container, key], isPlainKey ? inMap : inline), type }
      : unboxed(general(container, key), type);
  const holder = containerOf(container, key);
  const code = (): string =>
    unit.call('indexAlias', [boxed(unit, container), boxed(unit, key), ...unit.watchedSite(node)], node);
  return holder ? { ...value, alias: { code, container: holder } } : value;
}

export function compileSlice(unit: Unit, node: NodeOf<'slice'>): Value {
  const container = compileSettled(unit, node.object);
  const [begin = integerLiteral(0), end, capacity] = [node.begin, node.end, node.capacity].map(
    (bound) => bound && compileExpression(unit, bound),
  );
  const general = (...parts: (Value | undefined)[]): string => {
    const codes = [0, 1, 2, 3].map((at) => (parts[at] ? boxed(unit, parts[at]) : 'undefined'));
    return unit.call('slice', [...codes, ...unit.watchedSite(node)], node);
  };
  const { type } = container;
  const isString = nameOf(type) === 'string';
  const inline = (whole: Value, from: Value, to?: Value): string => {
    const [items, first, last] = [whole.code, from.code, to?.code ?? `${whole.code}?.length`];
    const part = isString
      ? `${items}.slice(${first},${last})`
      : `new ${unit.helper('GoSlice')}(${items}.type,${items}.items,${items}.offset+${first},${last}-${first},${items}.capacity-${first})`;
    return `${first}>=0&&${first}<=${last}&&${last}<=${items}?.length?${part}:${general(whole, from, to)}`;
  };
  const bounds = end ? [begin, end] : [begin];
  const isSequence = type.kind === 'known' && (isString || elementName(type) !== undefined);
  const code =
    isSequence && !capacity && bounds.every(isInt64)
      ? sharing(unit, [container, begin, ...bounds.slice(1)], inline)
      : general(container, begin, end, capacity);
  return { code, type: isSequence ? known(type.name) : ANY };
}

export function compileLength(unit: Unit, node: NodeOf<'len'>): Value {
  const value = compileSettled(unit, node.argument);
  const type = int64(0, INT32_MAX);
  if (nameOf(value.type) === 'string') return { code: `${value.code}.length`, type };
  if (elementName(value.type)) return { code: `(${value.code}?.length??${unit.call('length', ['null'], node)})`, type };
  return { code: unit.call('length', [boxed(unit, value)], node), type };
}

export function compileMember(unit: Unit, node: NodeOf<'member'>, object = compileSettled(unit, node.object)): Value {
  const { name } = node.member;
  const isFixed = object.type.kind === 'package' && !unit.features.assignedMembers.has(name);
  const fixed = isFixed ? packageMember(unit, (object.type as { path: string }).path, name) : undefined;
  if (fixed) return isSimple(object.code) ? fixed : { code: `(${object.code},${fixed.code})`, type: fixed.type };
  if (nameOf(object.type) === MAP) return anyValue(`(${object.code}.entries.get(${stringLiteral(name).code})??null)`);
  const args = [boxed(unit, object), stringLiteral(name).code];
  const value = anyValue(unit.call('member', args, node));
  return unit.features.structs
    ? { ...value, alias: { code: () => unit.call('memberAlias', args, node), container: 'any' } }
    : value;
}

export function packageMember(unit: Unit, path: string, name: string): Value | undefined {
  const declared = declaredMember(path, name);
  if (!declared) return undefined;
  const code = unit.constant(unit.call('nativeMember', [JSON.stringify(path), JSON.stringify(name)]));
  if (!declared.startsWith('func(')) return fromNative(unit, code, declared);
  return { code, type: { kind: 'goFunction', path, name, signature: declared } };
}

/** From code for what a package gives, which for a slice is not yet the slice. */
export function fromNative(unit: Unit, code: string, typeName: string): Value {
  const type: StaticType = known(typeName);
  const isReady = type.kind === 'known' ? !elementName(type) : typeName === 'error' || typeName === 'interface {}';
  return {
    code: isReady ? code : unit.call(elementName(type) ? 'boxSlice' : 'box', [unit.type(typeName), code]),
    type,
  };
}
