import { toByteString } from '../../model/bytes.ts';
import { encodeText } from '../../model/text.ts';

/** Bytes that are changed together, and what is put in their place. */
export interface Piece {
  from: number;
  to: number;
  /** Punctuation in text, which may belong to a value, as in `-2.5`, or part two of them. */
  isPunctuation: boolean;
  replacements: Uint8Array[];
}

/** Every bit, for flags and signs. Then small steps, which keep BCD digits and table indices valid. */
const BINARY_FLIPS = [0xff, 0x01, 0x10];
const LEAST_TEXT_SHARE = 0.85;
const OPPOSITES = Object.entries({ true: 'false', false: 'true' });
const ONE = 0x31;

function isText(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  const odd = text.match(/[^\P{C}\t\r\n]|\ufffd/gu)?.length ?? 0;
  return odd <= text.length * (1 - LEAST_TEXT_SHARE);
}

/** Characters of the same kind, so that numbers stay numbers, and hex and Base64 stay readable. */
function similarTo(byte: number): number[] | undefined {
  const character = String.fromCharCode(byte);
  const among = (first: string, count: number, steps: number[]): number[] => {
    const start = first.charCodeAt(0);
    return steps.map((step) => start + ((byte - start + step) % count));
  };
  if (/\d/.test(character)) return [byte ^ 1, ...among('0', 10, [3, 6])];
  if (/[a-f]/i.test(character)) return [...among(character < 'a' ? 'A' : 'a', 6, [1]), ONE];
  if (/[g-z]/i.test(character)) return among(character < 'a' ? 'A' : 'a', 26, [1, 13]);
  return byte >= 0x80 ? [byte ^ 1] : undefined;
}

function textPiece(bytes: Uint8Array, from: number): Piece {
  const ahead = toByteString(bytes.subarray(from, from + 'false'.length));
  const [word, opposite] = OPPOSITES.find(([known]) => ahead.startsWith(known)) ?? [];
  if (word && opposite)
    return { from, to: from + word.length, isPunctuation: false, replacements: [encodeText(opposite)] };
  const similar = similarTo(bytes[from] as number);
  const replacements = (similar ?? [ONE]).map((byte) => Uint8Array.of(byte));
  return { from, to: from + 1, isPunctuation: !similar, replacements };
}

function binaryPiece(bytes: Uint8Array, from: number): Piece {
  const replacements = BINARY_FLIPS.map((flip) => Uint8Array.of((bytes[from] as number) ^ flip));
  return { from, to: from + 1, isPunctuation: false, replacements };
}

/** The pieces of the first `most` bytes, in order. */
export function piecesOf(bytes: Uint8Array, most: number): Piece[] {
  const head = bytes.subarray(0, most);
  const pieceAt = isText(head) ? textPiece : binaryPiece;
  const pieces: Piece[] = [];
  for (let from = 0; from < head.length; from = (pieces.at(-1) as Piece).to) pieces.push(pieceAt(bytes, from));
  return pieces;
}
