import { strictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PLATFORMS } from '../src/model/platform.ts';
import { WORKLOADS } from './anko-workloads.ts';
import { CSV, hexLines, JAVASCRIPT, type Job, runCommand, TEMPLATE } from './jobs.ts';
import { type Row, scratch, timeCommand } from './measure.ts';

const STARTS = 7;
const [SMALL, LARGE] = [10_000, 100_000];
const RECORD_BYTES = CSV.messages[0].length;

/** The median time on the clock until the command first prints. */
async function startMs([program, ...options]: string[]): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < STARTS; round++) {
    const start = performance.now();
    const child = spawn(program, options, { stdio: ['ignore', 'pipe', 'ignore'] });
    child.stdout.once('data', () => times.push(performance.now() - start));
    await once(child, 'close');
  }
  strictEqual(times.length, STARTS);
  return times.sort((a, b) => a - b)[STARTS >> 1];
}

export async function* startRows(): AsyncGenerator<Row> {
  const [{ stem, frames }] = WORKLOADS;
  const anko: Job = { source: `${stem}.ank`, messages: [frames[0].bytes] };
  const empty = await startMs([process.execPath, scratch('empty.js', 'console.log(1)')]);
  for (const [name, job] of Object.entries({ anko, JavaScript: JAVASCRIPT, template: TEMPLATE, CSV })) {
    const input = scratch('first.hex', hexLines(job.messages.slice(0, 1)));
    const time = await startMs(runCommand(job, input, '--as', 'hex'));
    yield {
      what: `Start to first result, ${name}, empty Node`,
      measured: `${time.toFixed(0)} ms`,
      peer: `${empty.toFixed(0)} ms`,
      ratio: `${(time / empty).toFixed(1)}× as long`,
      target: '3× as long',
    };
  }
}

type Wrap = (record: Uint8Array) => number[];

const endedBy =
  (...end: number[]): Wrap =>
  (record) => [...record, ...end];
const asLine = endedBy(0x0a);

/** A record holds no byte that any of these escapes. Its `a` serves as the length field. */
const FRAMERS: Record<string, Wrap> = {
  line: asLine,
  [`fixed:${RECORD_BYTES}`]: endedBy(),
  'delimiter:0d03': endedBy(0x0d, 0x03),
  slip: endedBy(0xc0),
  cobs: (record) => [record.length + 1, ...record, 0],
  hdlc: (record) => [0x7e, ...record, 0x7e],
  [`length:sync=74,at=1,size=1,extra=${RECORD_BYTES - 'a'.charCodeAt(0)}`]: endedBy(),
};

/** The time of a run with one record is taken from both, so that starting does not flatter the ratio. */
function scalingRow(what: string, secondsFor: (count: number) => number): Row {
  const [start, small, large] = [1, SMALL, LARGE].map(secondsFor);
  return {
    what,
    measured: `${(small - start).toFixed(2)} s, ${(large - start).toFixed(2)} s`,
    ratio: `${((large - start) / (small - start)).toFixed(1)}× as long`,
    target: '12× as long',
  };
}

function timeRecords(wrap: Wrap, count: number, options: string[]): number {
  const pass = Buffer.from(CSV.messages.flatMap(wrap));
  const input = Buffer.alloc((pass.length / CSV.messages.length) * count, pass);
  const { seconds, lines } = timeCommand(runCommand(CSV, scratch('records', input), ...options));
  strictEqual(lines.length % count, 0);
  return seconds;
}

export function* scalingRows(): Generator<Row> {
  for (const { target } of Object.values(PLATFORMS)) {
    yield scalingRow(`--to ${target}`, (count) => timeRecords(asLine, count, ['--to', target]));
  }
  for (const [rule, wrap] of Object.entries(FRAMERS)) {
    yield scalingRow(`--frame ${rule.split(':')[0]}`, (count) => timeRecords(wrap, count, ['--frame', rule]));
  }
}
