// Microseconds a message through the compiler's output and the sandbox, beside native anko if ANKO_PEER names it.
// Both are processor time, which a busy machine disturbs least.
import { execFileSync } from 'node:child_process';
import { testContext } from '../e2e/support/fixtures.ts';
import { anko } from '../src/languages/anko/language.ts';
import { WORKLOADS, type Workload } from './anko-workloads.ts';

const MESSAGES = 8000;
const peer = process.env.ANKO_PEER;

async function timeOurs({ source, frames }: Workload): Promise<number> {
  const program = await anko.load(source, testContext());
  const round = (): number => {
    const start = process.cpuUsage();
    for (let sent = 0; sent < MESSAGES; sent += frames.length) for (const frame of frames) program.run(frame);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / MESSAGES;
  };
  // The first round pays for optimising the WASM.
  const time = Math.min(round(), round());
  program.close();
  return time;
}

/** Without the time that the peer takes to start. */
function timePeer(path: string, { stem }: Workload): number {
  const microseconds = (count: number): number => {
    const script = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null; } 2>&1';
    const seconds = execFileSync('bash', ['-c', script, 'peer', path, `${stem}.ank`, `${stem}.hex`, `${count}`]);
    return `${seconds}`.split(' ').reduce((total, part) => total + Number(part) * 1e6, 0);
  };
  return (microseconds(MESSAGES) - microseconds(0)) / MESSAGES;
}

const ratios: number[] = [];
for (const workload of WORKLOADS) {
  const ours = await timeOurs(workload);
  const theirs = peer ? timePeer(peer, workload) : undefined;
  if (theirs) ratios.push(theirs / ours);
  const beside = theirs ? `  native ${theirs.toFixed(1).padStart(6)} µs  ${(theirs / ours).toFixed(2)}×` : '';
  console.log(`${workload.name.padEnd(16)} ${ours.toFixed(1).padStart(6)} µs${beside}`);
}
if (peer) console.log(`geometric mean ${(ratios.reduce((a, b) => a * b) ** (1 / ratios.length)).toFixed(2)}×`);
