import { toByteString } from '../../../model/bytes.ts';
import { countOf } from '../../../model/text.ts';
import { fieldNameAt } from '../diff.ts';
import { MOST_VARIED_BYTES } from './influence.ts';
import { type Attempt, type Discovery, discoveryOf, type NumberField, type Trial } from './trial.ts';

/** Whether a number in a shortened frame's result stands on bytes that the frame no longer has. */
export type IsMadeUp = (place: string, cut: Attempt) => boolean;

const WORD = /[\w.+\-\x80-\xff]+/g;

/** Text is cut only around its words: no script can tell that 21.5 has lost its 5. */
export function textCuts(bytes: Uint8Array): number[] {
  const words = [...toByteString(bytes).matchAll(WORD)];
  const lengths = new Set([0, ...words.flatMap(({ index, 0: word }) => [index, index + word.length])]);
  return [...lengths].filter((length) => length < bytes.length);
}

export function binaryCuts(bytes: Uint8Array): number[] {
  return [...bytes.keys()];
}

function needed(count: number, came: number): string {
  return `${countOf(count, 'byte')} ${count === 1 ? 'was' : 'were'} needed and ${came === 0 ? 'none' : came} came`;
}

/** Cuts the frame to each of the lengths, which ascend. Of each kind of fault it tells the longest cut. */
export async function tryShortFrames(
  trial: Trial,
  { bytes }: Attempt,
  lengths: readonly number[],
  isMadeUp: IsMadeUp,
): Promise<Discovery[]> {
  const madeUp = (cut: Attempt): NumberField | undefined =>
    [...cut.numbers].find(([place]) => isMadeUp(place, cut))?.[1];
  const longest = new Map<Discovery['kind'], Attempt>();
  /** The positions in `lengths` of the last cut that went wrong, and of the first sound one after it. */
  let [wrong, sound] = [-1, 0];
  const tryCut = async (position: number): Promise<void> => {
    const cut = await trial(bytes.slice(0, lengths[position]));
    const kind = cut.fault?.kind ?? (madeUp(cut) && 'short');
    if (kind) {
      longest.set(kind, cut);
      wrong = position;
    }
    if (kind && sound <= position) sound = lengths.length;
    else if (!kind && position > wrong) sound = Math.min(sound, position);
  };
  for (const position of lengths.slice(0, MOST_VARIED_BYTES).keys()) await tryCut(position);
  // In a longer frame, the place where the faults end is found by halving.
  while (sound - wrong > 1) await tryCut((wrong + sound) >> 1);

  return [...longest].map(([kind, cut]) => {
    const lead = needed(lengths[sound] ?? bytes.length, cut.bytes.length);
    const variant = cut.bytes.length === 0 ? 'empty' : `cut to ${countOf(cut.bytes.length, 'byte')}`;
    if (cut.fault) return discoveryOf(cut.fault, cut.bytes, variant, `${lead}.`);
    const { path, number } = madeUp(cut) as NumberField;
    const field = fieldNameAt(path);
    const message = `${lead}, but ${field} still came out as ${number}. Check the frame's length before reading it.`;
    return { kind, cause: `short ${field}`, variant, message, bytes: cut.bytes, expect: { status: 'refused' } };
  });
}
