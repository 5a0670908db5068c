const DIGIT_VALUES = Int8Array.from({ length: 256 }, (_, code) => {
  const value = Number.parseInt(String.fromCharCode(code), 16);
  return Number.isNaN(value) ? -1 : value;
});

/** The value of the hex digit with this character code, or -1. */
export function hexDigit(code: number): number {
  return DIGIT_VALUES[code & 0xff] as number;
}

/** The byte that the two digits at this place of a byte string spell, or a negative number. */
export function hexPair(text: string, at: number): number {
  return at + 1 < text.length ? (hexDigit(text.charCodeAt(at)) << 4) | hexDigit(text.charCodeAt(at + 1)) : -1;
}

/** Brings a typed marker, such as `0x0D 0x0A`, to the stored form. The schema then judges it. */
export function normalizeMarker(text: string): string {
  return text.toLowerCase().replace(/0x|\\x|[\s:,]/g, '');
}
