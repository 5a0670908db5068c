import { toHex } from '../../../model/bytes.ts';
import type { Gateway } from '../../../model/context.ts';

type Bytes = ArrayLike<number>;

function expectBytes(helper: string, bytes: Bytes, least: number, most: number): void {
  if (typeof bytes !== 'object' || typeof bytes?.length !== 'number') {
    throw new TypeError(`${helper} needs an array of bytes, such as incomingMsg.slice(0, 4).`);
  }
  if (bytes.length < least || bytes.length > most) {
    const needed = least === most ? least : `${least} to ${most}`;
    throw new RangeError(`${helper} needs ${needed} bytes, and got ${bytes.length}.`);
  }
}

/** EdgeIQ's three helpers. */
export function createHelpers(byteOrder: Gateway['byteOrder']): Record<string, (bytes: Bytes) => unknown> {
  const readUnsigned = (bytes: Bytes): number | bigint => {
    const ordered = byteOrder === 'big' ? bytes : Array.from(bytes).reverse();
    let value = 0;
    for (let at = 0; at < ordered.length; at++) value = value * 256 + (ordered[at] as number);
    if (value <= Number.MAX_SAFE_INTEGER) return value;
    // The helper returns Go's int64, which a number would round.
    const exact = BigInt.asIntN(64, BigInt(`0x${toHex(ordered)}`));
    return Number.isSafeInteger(Number(exact)) ? Number(exact) : exact;
  };
  return {
    toHexString: (bytes): string => {
      expectBytes('toHexString', bytes, 0, Number.POSITIVE_INFINITY);
      return toHex(bytes);
    },
    readIntFromBytes: (bytes): number | bigint => {
      expectBytes('readIntFromBytes', bytes, 1, 8);
      return readUnsigned(bytes);
    },
    readUint32FromBytes: (bytes): number | bigint => {
      expectBytes('readUint32FromBytes', bytes, 4, 4);
      return readUnsigned(bytes);
    },
  };
}
