import type { Runtime } from '../guest/runtime.ts';
import type { Node } from '../syntax/ast.ts';
import { fits, INT32_MAX, INT64, int64, type KnownType, SAFE, UINT32_MAX } from './static-type.ts';
import type { Unit } from './unit.ts';
import { sharing, type Value } from './values.ts';

export type IntegerOperator = keyof typeof INTEGER_HELPERS;
export type Integer = Value<KnownType>;
type Bounds = readonly [min: number, max: number];

/** JavaScript for an operator, and the bounds within which each operand must lie for it to be right. */
interface Inline {
  write(a: string, b: string): string;
  left: Bounds;
  right: Bounds;
}

export const INTEGER_HELPERS = {
  '+': 'addInts',
  '-': 'subtractInts',
  '*': 'multiplyInts',
  '%': 'remainderInts',
  '<<': 'shiftIntLeft',
  '>>': 'shiftIntRight',
  '&': 'andInts',
  '|': 'orInts',
  '^': 'xorInts',
} as const satisfies Record<string, keyof Runtime>;

const INT32: Bounds = [-INT32_MAX - 1, INT32_MAX];
const UINT32: Bounds = [0, UINT32_MAX];
const NATURAL: Bounds = [0, INT32_MAX];
const EXACT: Bounds = [-SAFE, SAFE];
const HALF_EXACT: Bounds = [-(2 ** 51), 2 ** 51];
const MOST_EXACT_SHIFT = 52;

export function integerLiteral(value: number): Integer {
  return { code: value < 0 ? `(${value})` : `${value}`, type: int64(value, value) };
}

/** An inline operator where the bounds allow it. Where they might, a test of them chooses at run time. */
export function integerOperation(unit: Unit, operator: IntegerOperator, a: Integer, b: Integer, node: Node): Integer {
  if (operator === '<<' && b.type.min === b.type.max && fits(b.type, 0, MOST_EXACT_SHIFT) && /^\d+$/.test(b.code)) {
    return integerOperation(unit, '*', a, integerLiteral(2 ** b.type.min), node);
  }
  const type = resultType(operator, a.type, b.type);
  const { write, left, right } = inline(operator, a.type, b.type);
  if (fits(a.type, ...left) && fits(b.type, ...right)) return { code: `(${write(a.code, b.code)})`, type };
  const code = sharing(unit, [a, b], (first, second) => {
    const guards = [...outside(first, left), ...outside(second, right)].join('&&');
    return `${guards}?${write(first.code, second.code)}:${unit.call(INTEGER_HELPERS[operator], [first.code, second.code], node)}`;
  });
  return { code, type };
}

/** QuickJS compares quickly only with an int32, so a test is never wider than that. */
function outside({ code, type }: Integer, [min, max]: Bounds): string[] {
  const tests = type.min < min ? [`${code}>=${Math.max(min, -INT32_MAX)}`] : [];
  return type.max > max ? [...tests, `${code}<=${Math.min(max, INT32_MAX)}`] : tests;
}

function magnitude({ min, max }: KnownType): number {
  return Math.max(-min, max, 1);
}

function inline(operator: IntegerOperator, a: KnownType, b: KnownType): Inline {
  const plain = (x: string, y: string): string => `${x}${operator}${y}`;
  // Adding zero turns -0 into 0.
  const signless = (x: string, y: string): string => (a.min < 0 || b.min < 0 ? `${plain(x, y)}+0` : plain(x, y));
  switch (operator) {
    case '+':
    case '-':
      return { write: plain, left: HALF_EXACT, right: HALF_EXACT };
    case '*': {
      const smaller = Math.min(magnitude(a), magnitude(b), 2 ** 26);
      const larger = Math.floor(SAFE / smaller);
      const [left, right] = magnitude(a) <= magnitude(b) ? [smaller, larger] : [larger, smaller];
      return { write: signless, left: [-left, left], right: [-right, right] };
    }
    case '%':
      return { write: signless, left: EXACT, right: [1, SAFE] };
    case '<<':
      return { write: plain, left: [-0x7fff, 0x7fff], right: [0, 16] };
    case '>>':
      if (fits(a, ...INT32) || !fits(a, ...EXACT)) return { write: plain, left: INT32, right: [0, 31] };
      if (fits(a, ...UINT32)) return { write: (x, y) => `${x}>>>${y}`, left: UINT32, right: [0, 31] };
      return { write: (x, y) => `Math.floor(${x}/2**${y})`, left: EXACT, right: [0, 63] };
    default:
      // A small mask keeps only bits that JavaScript's conversion to an int32 keeps too.
      if (operator === '&' && (fits(a, ...NATURAL) || fits(b, ...NATURAL)))
        return { write: plain, left: EXACT, right: EXACT };
      if (fits(a, ...UINT32) && fits(b, ...UINT32) && Math.max(a.max, b.max) > INT32_MAX) {
        return { write: (x, y) => `(${plain(x, y)})>>>0`, left: UINT32, right: UINT32 };
      }
      return { write: plain, left: INT32, right: INT32 };
  }
}

export function resultType(operator: IntegerOperator, a: KnownType, b: KnownType): KnownType {
  switch (operator) {
    case '+':
      return int64(a.min + b.min, a.max + b.max);
    case '-':
      return int64(a.min - b.max, a.max - b.min);
    case '*':
      return productType(a, b);
    case '%': {
      const most = Math.min(magnitude(a), magnitude(b));
      return int64(a.min < 0 ? -most : 0, most);
    }
    case '<<':
      return b.min >= 0 ? productType(a, int64(0, 2 ** b.max)) : INT64;
    case '>>': {
      const divisor = 2 ** Math.min(Math.max(b.min, 0), 64);
      const { min, max } = fits(a, ...EXACT) ? a : { min: -(2 ** 63), max: 2 ** 63 };
      return int64(Math.min(Math.floor(min / divisor), 0), Math.max(Math.floor(max / divisor), 0));
    }
    default: {
      const mask = Math.min(a.min < 0 ? Infinity : a.max, b.min < 0 ? Infinity : b.max);
      if (operator === '&' && mask < Infinity) return int64(0, mask);
      const most = Math.max(-a.min - 1, a.max, -b.min - 1, b.max, 0);
      const span = most > SAFE ? Infinity : 2 ** most.toString(2).length;
      return int64(a.min < 0 || b.min < 0 ? -span : 0, span - 1);
    }
  }
}

function productType(a: KnownType, b: KnownType): KnownType {
  const corners = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max];
  return int64(Math.min(...corners), Math.max(...corners));
}
