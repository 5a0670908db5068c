import type { Attempt, Trial } from './trial.ts';

export const SIGN_BIT = 0x80;
/** Of a longer frame, the bytes after these are left as they are. */
export const MOST_VARIED_BYTES = 256;

/** The frame with one byte changed. */
export interface Flip {
  at: number;
  signBit: Attempt;
  otherBits: Attempt;
}

export async function flipEachByte(trial: Trial, { bytes }: Attempt): Promise<Flip[]> {
  const flips: Flip[] = [];
  for (const [at, byte] of bytes.subarray(0, MOST_VARIED_BYTES).entries()) {
    const signBit = await trial(bytes.with(at, byte ^ SIGN_BIT));
    flips.push({ at, signBit, otherBits: await trial(bytes.with(at, byte ^ (SIGN_BIT - 1))) });
  }
  return flips;
}

/** For each number of the result, the bytes that move it. A byte that makes it vanish is structure, not value. */
export function sourcesOf(whole: Attempt, flips: readonly Flip[]): Map<string, Flip[]> {
  const sources = new Map<string, Flip[]>();
  for (const [place, { number }] of whole.numbers) {
    const moves = ({ numbers }: Attempt): boolean => (numbers.get(place)?.number.text ?? number.text) !== number.text;
    sources.set(
      place,
      flips.filter(({ signBit, otherBits }) => moves(signBit) || moves(otherBits)),
    );
  }
  return sources;
}
