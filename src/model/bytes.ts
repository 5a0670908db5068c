const HEX_PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** Lower-case hex. Also runs in the sandbox, which is why text codecs are in `text.ts`. */
export function toHex(bytes: ArrayLike<number>, separator = ''): string {
  let hex = '';
  for (let at = 0; at < bytes.length; at++) {
    const pair = HEX_PAIRS[(bytes[at] as number) & 0xff] as string;
    hex += at === 0 ? pair : separator + pair;
  }
  return hex;
}

/** For hex that is known to be clean. What people type is read by `capture/`. */
export function fromHex(hex: string): Uint8Array {
  return Uint8Array.from({ length: hex.length >> 1 }, (_, at) => Number.parseInt(hex.slice(at * 2, at * 2 + 2), 16));
}

const ARGUMENTS_PER_CALL = 8192;

/** One character a byte, the form in which Go strings are held. */
export function toByteString(bytes: Uint8Array): string {
  if (bytes.length <= ARGUMENTS_PER_CALL) return String.fromCharCode.apply(null, bytes as unknown as number[]);
  let text = '';
  for (let at = 0; at < bytes.length; at += ARGUMENTS_PER_CALL) {
    text += toByteString(bytes.subarray(at, at + ARGUMENTS_PER_CALL));
  }
  return text;
}

export function fromByteString(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
