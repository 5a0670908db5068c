import { widen } from './collections.ts';
import { BOXED, describeValue, fail, Scalar, trap, type Value } from './values.ts';

function refuse(site: number, a: Value, b: Value): never {
  const types = [typeof widen(a), typeof widen(b)];
  if (types.includes('number') && types.includes('bigint')) trap(site, 'comparison');
  return fail(site, `Cannot compare ${describeValue(a)} with ${describeValue(b)}.`);
}

export function equal(site: number, a: Value, b: Value): boolean {
  if (typeof a === typeof b && typeof a !== 'object') return a === b;
  const [left, right] = [widen(a) ?? null, widen(b) ?? null];
  if (left === null || right === null || (typeof left === 'bigint' && typeof right === 'bigint')) return left === right;
  if (left instanceof Scalar && right instanceof Scalar) return left[BOXED].value === right[BOXED].value;
  return refuse(site, a, b);
}

export function less(site: number, a: Value, b: Value): boolean {
  const type = typeof a;
  if (type === typeof b && (type === 'number' || type === 'string')) return (a as number) < (b as number);
  const left = widen(a);
  const right = widen(b);
  return typeof left === 'bigint' && typeof right === 'bigint' ? left < right : refuse(site, a, b);
}
