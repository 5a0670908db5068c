import type { Frame } from '../../model/frame.ts';
import type { DecoderField } from '../../project/decoder.ts';
import type { PagedList } from '../session/paged-list.ts';
import { nextTurn } from '../session/turn.ts';
import { planField } from './plan.ts';
import { type FieldValue, fitsIn, readField } from './read.ts';

/** A field over the frames of a capture. */
export interface FieldOverview {
  frames: number;
  /** How many of them were looked at. */
  covered: number;
  /** Sound messages that give a value, that hold no reading, and that end before the field does. */
  withValue: number;
  leftOut: number;
  tooShort: number;
  /** The first few values. */
  first: FieldValue[];
  /** Absent for text, and when there is no value. */
  range?: { least: FieldValue; greatest: FieldValue };
  /** The values in order, thinned out so that no peak is lost. */
  trend: number[];
}

/** Past this many frames, stretches from the start to the end stand for the rest, so that typing stays quick. */
const MOST_FRAMES = 20_000;
const STRETCHES = 8;
const FIRST_VALUES = 12;
const TREND_STEPS = 200;

function stretchesOf(length: number): [from: number, to: number][] {
  if (length <= MOST_FRAMES) return [[0, length]];
  const size = MOST_FRAMES / STRETCHES;
  return Array.from({ length: STRETCHES }, (_, index) => {
    const from = Math.floor((index * (length - size)) / (STRETCHES - 1));
    return [from, from + size];
  });
}

async function* batchesOf(frames: PagedList<Frame>, length: number): AsyncGenerator<Frame[]> {
  for (const [from, to] of stretchesOf(length)) {
    for (let at = from; at < to; ) {
      const { start, items } = await frames.page(at);
      const batch = items.slice(at - start, to - start);
      at += batch.length;
      yield batch;
      await nextTurn();
    }
  }
}

function trendOf(numbers: readonly number[]): number[] {
  if (numbers.length <= 2 * TREND_STEPS) return [...numbers];
  const size = Math.ceil(numbers.length / TREND_STEPS);
  return Array.from({ length: Math.ceil(numbers.length / size) }, (_, step) => {
    const part = numbers.slice(step * size, (step + 1) * size);
    return [Math.min(...part), Math.max(...part)];
  }).flat();
}

/** Not `Math.min`, which takes no 64-bit integer. */
function rangeOf(values: readonly FieldValue[]): FieldOverview['range'] {
  const [first] = values;
  if (first === undefined) return undefined;
  const range = { least: first, greatest: first };
  for (const value of values) {
    if (value < range.least) range.least = value;
    if (value > range.greatest) range.greatest = value;
  }
  return range;
}

export async function overviewOf(field: DecoderField, frames: PagedList<Frame>): Promise<FieldOverview> {
  const plan = planField(field);
  const counts = { frames: frames.length, covered: 0, leftOut: 0, tooShort: 0 };
  const values: FieldValue[] = [];
  for await (const batch of batchesOf(frames, counts.frames)) {
    counts.covered += batch.length;
    for (const { kind, remark, bytes } of batch) {
      if (kind !== 'message' || remark) continue;
      if (!fitsIn(plan, bytes)) counts.tooShort++;
      else {
        const value = readField(plan, bytes);
        if (value === undefined) counts.leftOut++;
        else values.push(value);
      }
    }
  }
  const ordered = values.filter((value) => typeof value !== 'string');
  return {
    ...counts,
    withValue: values.length,
    first: values.slice(0, FIRST_VALUES),
    range: rangeOf(ordered),
    trend: trendOf(ordered.map(Number)),
  };
}
