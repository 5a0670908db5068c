import { type Json, JsonNumber } from '../../model/json.ts';
import type { Point, Series } from './types.ts';

/** Halving leaves at least half as many, which is about one for each pixel or two. */
const MOST_BUCKETS = 1024;
const MOST_COLOURS = 8;

const lower = (a: Point, b: Point): Point => (b.value < a.value ? b : a);
const higher = (a: Point, b: Point): Point => (b.value > a.value ? b : a);

function pairUp(points: readonly Point[], pick: typeof lower): Point[] {
  return Array.from({ length: points.length / 2 }, (_, at) =>
    pick(points[2 * at] as Point, points[2 * at + 1] as Point),
  );
}

/** Undefined for a value that has no place on an axis. True and false are 1 and 0. */
export function pointOf(json: Json | undefined, frame: number, time: number): Point | undefined {
  if (typeof json === 'boolean') return { frame, time, value: Number(json) };
  if (!(json instanceof JsonNumber)) return undefined;
  const { value } = json;
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return { frame, time, value };
  if (!Number.isFinite(value)) return undefined;
  return { frame, time, value, exact: json.isInteger ? String(BigInt(json.text)) : undefined };
}

/** Any number of points in bounded room: of each stretch it keeps the lowest and the highest, so no spike is lost. */
export class Trace {
  private lows: Point[] = [];
  private highs: Point[] = [];
  private first: Point | undefined;
  private last: Point | undefined;
  private bucketSize = 1;
  private room = 0;

  get hasEveryPoint(): boolean {
    return this.bucketSize === 1;
  }

  add(point: Point): void {
    this.first ??= point;
    this.last = point;
    if (this.room > 0) {
      const at = this.lows.length - 1;
      this.lows[at] = lower(this.lows[at] as Point, point);
      this.highs[at] = higher(this.highs[at] as Point, point);
      this.room--;
      return;
    }
    if (this.lows.length === MOST_BUCKETS) {
      this.lows = pairUp(this.lows, lower);
      this.highs = pairUp(this.highs, higher);
      this.bucketSize *= 2;
    }
    this.lows.push(point);
    this.highs.push(point);
    this.room = this.bucketSize - 1;
  }

  /** In the order of their frames. */
  points(): Point[] {
    const { first, last } = this;
    if (!first || !last) return [];
    return [...new Set([first, ...this.lows, ...this.highs, last])].sort((a, b) => a.frame - b.frame);
  }
}

/** One field's traces: one for each of the first devices, and one for all the others. */
export class DeviceTraces {
  private readonly traces: Map<string, Trace>;
  private readonly others = new Trace();

  /** The devices that are known to have a trace of their own. */
  constructor(devices: readonly string[] = []) {
    this.traces = new Map(devices.map((device) => [device, new Trace()]));
  }

  get devices(): string[] {
    return [...this.traces.keys()];
  }

  get hasEveryPoint(): boolean {
    return [...this.traces.values(), this.others].every((trace) => trace.hasEveryPoint);
  }

  add(device: string, point: Point): void {
    if (this.traces.size < MOST_COLOURS && !this.traces.has(device)) this.traces.set(device, new Trace());
    (this.traces.get(device) ?? this.others).add(point);
  }

  /** The other devices come first, so that they are drawn behind. */
  series(): Series[] {
    return [
      { colour: MOST_COLOURS, points: this.others.points() },
      ...[...this.traces].map(([device, trace], colour) => ({ device, colour, points: trace.points() })),
    ];
  }
}
