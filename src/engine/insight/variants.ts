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
const LETTERS = 26;
const LEAST_TEXT_SHARE = 0.85;
const OPPOSITES = Object.entries({ true: 'false', false: 'true' });
const [ZERO, ONE] = [0x30, 0x31];

function isText(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  const odd = text.match(/[^\P{C}\t\r\n]|\ufffd/gu)?.length ?? 0;
  return odd <= text.length * (1 - LEAST_TEXT_SHARE);
}

/** Characters of the same kind, so that numbers stay numbers, and hex and Base64 stay readable. */
function similarTo(byte: number, standsAlone: boolean): number[] | undefined {
  const character = String.fromCharCode(byte);
  const letterA = character < 'a' ? 'A' : 'a';
  const among = (first: string, count: number, steps: number[]): number[] => {
    const start = first.charCodeAt(0);
    return steps.map((step) => start + ((byte - start + step) % count));
  };
  if (/\d/.test(character)) return [byte ^ 1, ...among('0', 10, [3]), ZERO];
  // A lone letter is mostly a code, such as N for north, of which just one other has an effect.
  const everyStep = Array.from({ length: LETTERS }, (_, step) => step);
  if (standsAlone && /[a-z]/i.test(character)) return among(letterA, LETTERS, everyStep);
  if (/[a-f]/i.test(character)) return [...among(letterA, 6, [1]), ONE];
  if (/[g-z]/i.test(character)) return among(letterA, LETTERS, [1, 13]);
  return byte >= 0x80 ? [byte ^ 1] : undefined;
}

function bytePiece(bytes: Uint8Array, from: number, values: number[], isPunctuation: boolean): Piece {
  const others = [...new Set(values)].filter((value) => value !== bytes[from]);
  return { from, to: from + 1, isPunctuation, replacements: others.map((value) => Uint8Array.of(value)) };
}

function textPiece(bytes: Uint8Array, from: number): Piece {
  const ahead = toByteString(bytes.subarray(from, from + 'false'.length));
  const [word, opposite] = OPPOSITES.find(([known]) => ahead.startsWith(known)) ?? [];
  if (word && opposite)
    return { from, to: from + word.length, isPunctuation: false, replacements: [encodeText(opposite)] };
  const neighbours = String.fromCharCode(bytes[from - 1] ?? 0, bytes[from + 1] ?? 0);
  const similar = similarTo(bytes[from] as number, !/\w/.test(neighbours));
  return bytePiece(bytes, from, similar ?? [ONE], !similar);
}

function binaryPiece(bytes: Uint8Array, from: number): Piece {
  // Zero as well, for a byte that is only tested for being set.
  return bytePiece(bytes, from, [...BINARY_FLIPS.map((flip) => (bytes[from] as number) ^ flip), 0], false);
}

/** The pieces of the first `most` bytes, in order. */
export function piecesOf(bytes: Uint8Array, most: number): Piece[] {
  const head = bytes.subarray(0, most);
  const pieceAt = isText(head) ? textPiece : binaryPiece;
  const pieces: Piece[] = [];
  for (let from = 0; from < head.length; from = (pieces.at(-1) as Piece).to) pieces.push(pieceAt(bytes, from));
  return pieces;
}
