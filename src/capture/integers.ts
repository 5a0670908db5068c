export type ByteOrder = 'be' | 'le';

/** An unsigned integer of up to six bytes. */
export function readUnsigned(bytes: Uint8Array, at: number, size: number, order: ByteOrder): number {
  let value = 0;
  for (let index = 0; index < size; index++) {
    value = value * 256 + (bytes[order === 'be' ? at + index : at + size - 1 - index] as number);
  }
  return value;
}
