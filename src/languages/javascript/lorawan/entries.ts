/** In the order in which they are tried, since many decoders define all three. */
export const ENTRY_NAMES = ['decodeUplink', 'Decoder', 'Decode'] as const;

/** A script that mentions none is no decoder, which takes no parser to tell. */
export function mentionedEntries(source: string): string[] {
  return ENTRY_NAMES.filter((name) => new RegExp(`\\b${name}\\b`).test(source));
}
