import { expose } from '../../../sandbox/guest/bridge.ts';
import type { Order, Recording } from '../recording.ts';

/** About how many characters of a value are shown in line. */
const VALUE_ROOM = 60;

const { parse, stringify } = JSON;

/** The top level is traced too. Only an instrumented script calls what follows. */
let order: Order | undefined = { mode: 'trace' };
let recording = emptyRecording();

function emptyRecording(): Recording {
  return { counts: {}, texts: {}, sides: {}, overruled: false };
}

expose('record', (text) => {
  order = parse(text);
  return '';
});

expose('endRecording', () => {
  const text = stringify(recording);
  order = undefined;
  recording = emptyRecording();
  return text;
});

export function ran(site: number): void {
  if (order?.mode === 'trace') recording.counts[site] = (recording.counts[site] ?? 0) + 1;
}

/** The value is described at once, since the script may change it later. */
export function noteValue<Value>(site: number, value: Value, describe: (value: Value, room: number) => string): void {
  if (order?.mode !== 'trace') return;
  ran(site);
  recording.texts[site] = describe(value, VALUE_ROOM);
}

/** Takes the condition of an `if`, and gives the side to take. */
export function went(site: number, condition: unknown): boolean {
  const side = !!condition;
  if (order?.mode === 'trace') {
    const before = recording.sides[site];
    recording.sides[site] = before === undefined || before === side ? side : null;
  } else if (order?.usual[site] === !side) {
    if (order.held.includes(site)) {
      recording.overruled = true;
      return !side;
    }
    recording.turned = site;
  }
  return side;
}

/**
 * Whether to go on although `isValid` gave false. Not if an `if` in it turned: holding that one
 * also runs the rest of `isValid`, which may prepare what `translate` reads.
 */
export function overrulesRefusal(): boolean {
  if (order?.mode !== 'vary' || recording.turned !== undefined) return false;
  recording.overruled = true;
  return true;
}
