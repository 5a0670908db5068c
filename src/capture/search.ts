import { fromHex, toByteString } from '../model/bytes.ts';
import { textToByteString } from '../model/text.ts';
import { normalizeMarker } from './hex-digits.ts';

/** What a search for bytes looks for, as byte strings: the query as text, and as hex if it can be read so. */
export function searchNeedles(query: string): string[] {
  const hex = normalizeMarker(query);
  const needles = [textToByteString(query), /^(?:[0-9a-f]{2})+$/.test(hex) ? toByteString(fromHex(hex)) : ''];
  return needles.filter(Boolean);
}

export interface ByteRange {
  from: number;
  to: number;
}

/** The first `limit` matches, in order. */
export function findMatches(bytes: Uint8Array, query: string, limit: number): ByteRange[] {
  const haystack = query === '' ? '' : toByteString(bytes);
  const matches = searchNeedles(query).flatMap((needle) => {
    const found: ByteRange[] = [];
    let from = haystack.indexOf(needle);
    for (; from !== -1 && found.length < limit; from = haystack.indexOf(needle, from + needle.length)) {
      found.push({ from, to: from + needle.length });
    }
    return found;
  });
  return matches.sort((a, b) => a.from - b.from).slice(0, limit);
}
