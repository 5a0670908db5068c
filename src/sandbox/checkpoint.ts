import { concatBytes } from '../model/bytes.ts';

/** Addresses whose content does not matter between calls. */
export interface Gap {
  from: number;
  to: number;
}

interface Part {
  address: number;
  bytes: Uint8Array;
}

/** The allocator keeps a header after its last block, so nothing past the last word that is set is in use. */
function usedSize(heap: Uint8Array): number {
  const words = new Int32Array(heap.buffer);
  let count = words.length;
  while (count > 0 && words[count - 1] === 0) count--;
  return count * words.BYTES_PER_ELEMENT;
}

/** A copy of the part of a WASM memory that is in use, which is about a tenth of a new one. */
export class Checkpoint {
  /** The gaps are in ascending order. */
  static of(heap: Uint8Array, gaps: readonly Gap[]): Checkpoint {
    return new Checkpoint(gaps, (address, end = usedSize(heap)) => heap.slice(address, end));
  }

  /** From the `image` of a checkpoint with the same gaps. */
  static fromImage(image: Uint8Array, gaps: readonly Gap[]): Checkpoint {
    let rest = image;
    return new Checkpoint(gaps, (address, end = address + rest.length) => {
      const bytes = rest.subarray(0, end - address);
      rest = rest.subarray(bytes.length);
      return bytes;
    });
  }

  private readonly parts: Part[];

  /** The last part has no `end`. */
  private constructor(gaps: readonly Gap[], read: (address: number, end?: number) => Uint8Array) {
    this.parts = [0, ...gaps.map(({ to }) => to)].map((address, at) => ({
      address,
      bytes: read(address, gaps[at]?.from),
    }));
  }

  get image(): Uint8Array {
    return concatBytes(this.parts.map(({ bytes }) => bytes));
  }

  restore(heap: Uint8Array): void {
    for (const { address, bytes } of this.parts) heap.set(bytes, address);
  }
}
