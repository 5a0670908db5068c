import { toHex } from '../../../model/bytes.ts';
import type { Gateway } from '../../../model/context.ts';
import { hexOf } from '../../common/guest/hex.ts';

type Bytes = ArrayLike<number>;

const UINT32_BYTES = 4;

function expectBytes(helper: string, bytes: Bytes): void {
  if (typeof bytes !== 'object' || typeof bytes?.length !== 'number') {
    throw new TypeError(`${helper} needs an array of bytes, such as incomingMsg.slice(0, 4).`);
  }
}

/** EdgeIQ's three helpers, which take the same lengths as in anko. */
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
      expectBytes('toHexString', bytes);
      return hexOf(bytes);
    },
    readIntFromBytes: (bytes): number | bigint => {
      expectBytes('readIntFromBytes', bytes);
      return readUnsigned(bytes);
    },
    readUint32FromBytes: (bytes): number | bigint => {
      expectBytes('readUint32FromBytes', bytes);
      if (bytes.length < UINT32_BYTES)
        throw new RangeError(`readUint32FromBytes needs 4 bytes, and got ${bytes.length}.`);
      return readUnsigned(bytes.length === UINT32_BYTES ? bytes : Array.from(bytes).slice(0, UINT32_BYTES));
    },
  };
}
