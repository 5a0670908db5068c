import { type Json, JsonNumber } from '../../model/json.ts';
import type { Report } from '../../model/report.ts';
import { FieldTable, fieldKey } from '../../platforms/common/fields.ts';
import { DeviceTraces, pointOf } from './trace.ts';
import type { Axis, Span } from './types.ts';

/** The plot of a later field is read from the stored results when it is asked for. */
const MOST_TRACED_FIELDS = 32;
const MOST_FIELDS = 200;
export const BLOCK_FRAMES = 2048;
/** With fewer distinct times than one in so many frames, as in pasted input, time makes a poor axis. */
const MOST_FRAMES_A_TIME = 50;

interface Extreme {
  number: JsonNumber;
  value: number;
}

export interface FieldRecord {
  nulls: number;
  isPlottable: boolean;
  least?: Extreme;
  most?: Extreme;
  traces?: DeviceTraces;
}

/** Integers beyond 53 bits may differ where their floats do not. */
function isBelow(a: Extreme, b: Extreme): boolean {
  if (a.value !== b.value || Math.abs(a.value) <= Number.MAX_SAFE_INTEGER) return a.value < b.value;
  return a.number.isInteger && b.number.isInteger && BigInt(a.number.text) < BigInt(b.number.text);
}

/** What a run keeps for plots as it goes, so that a whole capture is drawn without reading it again. */
export class Overview {
  /** By `fieldKey`. */
  readonly fields = new Map<string, FieldRecord>();
  /** The times that each block of frames holds, so that a zoom reads only the blocks that it shows. */
  readonly blockTimes: (Span | undefined)[] = [];
  private readonly table = new FieldTable((path) => this.open(path));
  private tracedFields = 0;
  private frames = 0;
  private timeSteps = 0;
  private lastTime: number | undefined;

  get naturalAxis(): Axis {
    return this.timeSteps > 0 && this.timeSteps * MOST_FRAMES_A_TIME >= this.frames ? 'time' : 'frame';
  }

  add(reports: readonly Report[], frame: number): void {
    if (reports.length > 0) this.frames++;
    for (const report of reports) {
      this.noteTime(report.time, frame);
      this.table.forEach(report.payload, (record, value) => record && this.note(record, value, report, frame));
    }
  }

  private open(path: string[]): FieldRecord | null {
    if (this.fields.size >= MOST_FIELDS) return null;
    const record = { nulls: 0, isPlottable: false };
    this.fields.set(fieldKey(path), record);
    return record;
  }

  private noteTime(time: number, frame: number): void {
    if (time !== (this.lastTime ?? time)) this.timeSteps++;
    this.lastTime = time;
    const block = Math.floor(frame / BLOCK_FRAMES);
    const span = this.blockTimes[block] ?? { from: time, to: time };
    span.from = Math.min(span.from, time);
    span.to = Math.max(span.to, time);
    this.blockTimes[block] = span;
  }

  private note(record: FieldRecord, json: Json, { device, time }: Report, frame: number): void {
    if (json === null) record.nulls++;
    const point = pointOf(json, frame, time);
    if (!point) return;
    if (!record.isPlottable && this.tracedFields++ < MOST_TRACED_FIELDS) record.traces = new DeviceTraces();
    record.isPlottable = true;
    record.traces?.add(device, point);
    if (!(json instanceof JsonNumber)) return;
    const extreme = { number: json, value: point.value };
    if (!record.least || isBelow(extreme, record.least)) record.least = extreme;
    if (!record.most || isBelow(record.most, extreme)) record.most = extreme;
  }
}
