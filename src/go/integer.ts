/** A number wherever that is exact, and a bigint only beyond. */
export type Int = number | bigint;

export const MAX_INT64 = 0x7fffffffffffffffn;
export const MIN_INT64 = -0x8000000000000000n;

export function narrow(value: bigint): Int {
  return value >= -9007199254740991n && value <= 9007199254740991n ? Number(value) : value;
}

export function wrapInt64(value: bigint): Int {
  return narrow(BigInt.asIntN(64, value));
}
