import { type Expression, type NodeOf, withoutParens } from '../syntax/ast.ts';
import { compileSettled, isInt64, packageMember } from './access.ts';
import { nativeArgument } from './calls.ts';
import { compileExpression } from './expressions.ts';
import { integerLiteral } from './integers.ts';
import { marshalLiteral } from './marshal.ts';
import { asFloat } from './operators.ts';
import { compileSprintf } from './sprintf.ts';
import {
  ANY,
  BYTES,
  FLOAT64,
  INT64,
  int64,
  isInteger,
  known,
  NEVER,
  nameOf,
  PLAIN_STRING,
  STRING,
  type StaticType,
} from './static-type.ts';
import type { Unit } from './unit.ts';
import { boxed, sharing, type Value } from './values.ts';

// The calls that every decoder makes, compiled for the types at hand.

type Intrinsic = (unit: Unit, argument: Expression, call: NodeOf<'call'>) => Value | undefined;

const INTRINSICS = new Map<string, Intrinsic>([
  [
    '.toInt',
    conversion('toInt', INT64, ({ code, type }) =>
      isInteger(type) ? { code, type: int64(type.min, type.max) } : undefined,
    ),
  ],
  [
    '.toFloat',
    conversion('toFloat', FLOAT64, (value) =>
      isInteger(value.type) || nameOf(value.type) === 'float64' ? { code: asFloat(value), type: FLOAT64 } : undefined,
    ),
  ],
  ['.toString', conversion('toString', STRING, textOf)],
  ['.toHexString', reader('toHexString', () => PLAIN_STRING)],
  ['.readIntFromBytes', reader('readIntFromBytes', (count) => int64(0, 256 ** count - 1))],
  ['.readUint32FromBytes', reader('readUint32FromBytes', () => known('uint32'))],
  ['encoding/json.Marshal', marshalLiteral],
  ['fmt.Sprintf', compileSprintf],
]);

/** `name` is the package's path, a dot and the member. Each of these takes at least one argument. */
export function compileIntrinsic(unit: Unit, name: string, call: NodeOf<'call'>): Value | undefined {
  return INTRINSICS.get(name)?.(unit, withoutParens(call.args[0] as Expression), call);
}

function builtIn(unit: Unit, name: string, args: string[], call: Expression): string {
  return `${packageMember(unit, '', name)?.code}${unit.mark(call)}(${args.join()})`;
}

function conversion(
  name: string,
  type: StaticType,
  inline: (value: Value, unit: Unit) => Value | undefined,
): Intrinsic {
  return (unit, argument, call) => {
    const value = compileExpression(unit, argument);
    if (value.type.kind === 'never') return value;
    return inline(value, unit) ?? { code: builtIn(unit, name, [boxed(unit, value)], call), type };
  };
}

function textOf({ code, type }: Value, unit: Unit): Value | undefined {
  if (type.kind === 'known' && type.name === BYTES) {
    const bytes = unit.temporary();
    return {
      code: `((${bytes}=${code})===null?"<nil>":${bytes}.text??${unit.call('bytesToString', [bytes])})`,
      type: STRING,
    };
  }
  if (nameOf(type) === 'string') return { code, type };
  if (nameOf(type) === 'float64') return { code: unit.call('formatFloat', [code, '"g"', '-1', '64']), type: STRING };
  return isInteger(type) ? { code: `(""+${code})`, type: PLAIN_STRING } : undefined;
}

/** Reads `bytes[from:to]` without making the slice, and knows how large the result can be. */
function reader(name: string, typeFor: (byteCount: number) => StaticType): Intrinsic {
  return (unit, argument, call) => {
    if (argument.kind !== 'slice' || !argument.end || argument.capacity) {
      const whole = nativeArgument(unit, compileSettled(unit, argument), BYTES, argument);
      return { code: builtIn(unit, name, [whole], call), type: typeFor(Infinity) };
    }
    const bytes = compileSettled(unit, argument.object);
    const from = argument.begin ? compileExpression(unit, argument.begin) : integerLiteral(0);
    const to = compileExpression(unit, argument.end);
    const isStarved = [bytes, from, to].some(({ type }) => type.kind === 'never');
    const isDirect = bytes.type.kind === 'known' && bytes.type.name === BYTES && isInt64(from) && isInt64(to);
    const sliced = (): string => {
      const code = unit.call(
        'slice',
        [...[bytes, from, to].map((part) => boxed(unit, part)), 'undefined', ...unit.watchedSite(argument)],
        argument,
      );
      return nativeArgument(unit, { code, type: ANY }, BYTES, argument);
    };
    const count = exactCount(argument);
    const general = (...parts: Value[]): string =>
      builtIn(
        unit,
        name,
        parts.map((part) => part.code),
        call,
      );
    const isSmall =
      name === 'readIntFromBytes' ? count >= 1 && count <= 4 : name === 'readUint32FromBytes' && count === 4;
    const inline = (slice: Value, first: Value, last: Value): string => {
      const [items, start] = [unit.temporary(), unit.temporary()];
      const terms = Array.from({ length: count }, (_, at) => `${items}[${start}+${at}]*${256 ** (count - 1 - at)}`);
      const canRead = `${unit.helper('byteOrder')}.isBig&&${first.code}>=0&&${last.code}<=${slice.code}?.length`;
      return `${canRead}?(${items}=${slice.code}.items,${start}=${slice.code}.offset+${first.code},${terms.join('+')}):${general(slice, first, last)}`;
    };
    const code = !isDirect
      ? builtIn(unit, name, [sliced()], call)
      : isSmall
        ? sharing(unit, [bytes, from, to], inline)
        : general(bytes, from, to);
    return { code, type: isStarved ? NEVER : typeFor(isDirect && count >= 0 ? count : mostBytes(from.type, to.type)) };
  };
}

/** NaN unless the bounds are numbers, or offsets from one variable. */
function exactCount({ begin, end }: NodeOf<'slice'>): number {
  const first = begin ? offsetOf(begin) : { base: '', offset: 0 };
  const last = offsetOf(end);
  return first && last && first.base === last.base ? last.offset - first.offset : Number.NaN;
}

function mostBytes(from: StaticType, to: StaticType): number {
  return isInteger(from) && isInteger(to) ? Math.max(to.max - Math.max(from.min, 0), 0) : Infinity;
}

/** Reads `2`, `at`, `at + 2` or `2 + at`. */
function offsetOf(bound: Expression | undefined): { base: string; offset: number } | undefined {
  if (bound?.kind === 'int') return { base: '', offset: Number(bound.value) };
  if (bound?.kind === 'identifier') return { base: bound.name, offset: 0 };
  if (bound?.kind !== 'binary' || bound.operator !== '+') return undefined;
  const [name, number] = bound.left.kind === 'int' ? [bound.right, bound.left] : [bound.left, bound.right];
  return name.kind === 'identifier' && number.kind === 'int'
    ? { base: name.name, offset: Number(number.value) }
    : undefined;
}
