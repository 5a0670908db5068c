import type {
  JSValueConstPointer,
  JSValueConstPointerPointer,
  JSValuePointer,
  OwnedHeapCharPointer,
} from 'quickjs-emscripten-core';
import { toByteString } from '../model/bytes.ts';
import { SandboxError } from './errors.ts';
import type { Instance } from './instance.ts';
import { pack } from './wire.ts';

const POINTER_BYTES = 4;
const ROOM_BYTES = 16_384;
const MOST_BYTES_A_UNIT = 3;
/** The bytes between these need neither packing nor encoding. */
const [FIRST_PLAIN, LAST_ASCII] = [2, 0x7f];
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * Carries strings in and out of an instance by raw pointers. The library's own way allocates several
 * host objects a string, which costs more than a small translator.
 */
export class Strings {
  /** Memory of our own in the instance: one argument's pointer, then room for a short text. */
  private readonly scratch: number;
  private readonly lengthKey: JSValueConstPointer;

  constructor(private readonly instance: Pick<Instance, 'context' | 'contextPointer' | 'ffi' | 'heap'>) {
    const { context } = instance;
    const blank = context.newArrayBuffer(new ArrayBuffer(POINTER_BYTES + ROOM_BYTES));
    this.scratch = context.getArrayBuffer(blank).value.byteOffset;
    this.lengthKey = context.newString('length').value as number as JSValueConstPointer;
  }

  /** The caller owns the string, which the guest must `unpack`. */
  create(text: string): JSValuePointer {
    const { context, contextPointer, ffi, heap } = this.instance;
    const packed = pack(text);
    if (packed.length * MOST_BYTES_A_UNIT >= ROOM_BYTES) {
      return context.newString(packed).consume(({ value }) => ffi.QTS_DupValuePointer(contextPointer, value));
    }
    const start = this.scratch + POINTER_BYTES;
    heap[start + encoder.encodeInto(packed, heap.subarray(start, start + ROOM_BYTES)).written] = 0;
    return ffi.QTS_NewString(contextPointer, start as OwnedHeapCharPointer);
  }

  /** As `create`, with one character a byte. */
  createOfBytes(bytes: Uint8Array): JSValuePointer {
    const { contextPointer, ffi, heap } = this.instance;
    if (bytes.length * MOST_BYTES_A_UNIT >= ROOM_BYTES) return this.create(toByteString(bytes));
    const start = this.scratch + POINTER_BYTES;
    let end = start;
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at] as number;
      if (byte < FIRST_PLAIN || byte > LAST_ASCII) return this.create(toByteString(bytes));
      heap[end++] = byte;
    }
    heap[end] = 0;
    return ffi.QTS_NewString(contextPointer, start as OwnedHeapCharPointer);
  }

  /** An argument list of this one value. */
  listOf(value: JSValuePointer): JSValueConstPointerPointer {
    writeInt32(this.instance.heap, this.scratch, value);
    return this.scratch as JSValueConstPointerPointer;
  }

  /** Which of these ASCII names the value is. That is quicker than reading it. */
  which(value: JSValueConstPointer, names: readonly string[]): string | undefined {
    const { contextPointer, ffi } = this.instance;
    const start = ffi.QTS_GetString(contextPointer, value);
    const { heap } = this.instance;
    const found = names.find((name) => {
      let at = 0;
      while (at < name.length && heap[start + at] === name.charCodeAt(at)) at++;
      return at === name.length && heap[start + at] === 0;
    });
    ffi.QTS_FreeCString(contextPointer, start);
    return found;
  }

  /** The text may hold NUL, so its length and not its C form says where it ends. */
  read(value: JSValuePointer | JSValueConstPointer, mostLength = Number.POSITIVE_INFINITY): string {
    const { contextPointer, ffi } = this.instance;
    const lengthValue = ffi.QTS_GetProp(contextPointer, value, this.lengthKey);
    const length = ffi.QTS_GetFloat64(contextPointer, lengthValue);
    ffi.QTS_FreeValuePointer(contextPointer, lengthValue);
    if (length > mostLength) throw SandboxError.overLimit('result');
    const start = ffi.QTS_GetString(contextPointer, value);
    const { heap } = this.instance;
    const ascii = decoder.decode(heap.subarray(start, start + length));
    const isAscii = ascii.length === length && !ascii.includes('\ufffd');
    const text = isAscii ? ascii : decoder.decode(heap.subarray(start, endOf(heap, start, length)));
    ffi.QTS_FreeCString(contextPointer, start);
    return text;
  }
}

/** Where the UTF-8 of that many UTF-16 units ends. */
function endOf(heap: Uint8Array, start: number, units: number): number {
  let end = start;
  for (let left = units; left > 0; left--) {
    const lead = heap[end] as number;
    end += lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead >= 0xf0) left--;
  }
  return end;
}

export function writeInt32(heap: Uint8Array, address: number, value: number): void {
  for (let at = 0; at < POINTER_BYTES; at++) heap[address + at] = value >>> (8 * at);
}
