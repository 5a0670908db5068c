// Microseconds a message through the compiler's output and the sandbox, beside native anko if ANKO_PEER names it.
// Each side's figure is its best of several short rounds, which a busy machine disturbs least.
import { execFileSync } from 'node:child_process';
import { testContext } from '../e2e/support/fixtures.ts';
import { anko } from '../src/languages/anko/language.ts';
import { WORKLOADS, type Workload } from './anko-workloads.ts';

const ROUNDS = 7;
const MESSAGES = 3000;
const peer = process.env.ANKO_PEER;

function bestMilliseconds(round: () => void): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    round();
    return performance.now() - start;
  });
  return Math.min(...times);
}

async function timeOurs({ source, frames }: Workload): Promise<number> {
  const program = await anko.load(source, testContext());
  const time = bestMilliseconds(() => {
    for (let sent = 0; sent < MESSAGES; sent += frames.length) for (const frame of frames) program.run(frame);
  });
  program.close();
  return (time * 1000) / MESSAGES;
}

/** Without the time that the peer takes to start. */
function timePeer(path: string, { stem }: Workload): number {
  const time = (count: number): number =>
    bestMilliseconds(() => execFileSync(path, [`${stem}.ank`, `${stem}.hex`, `${count}`], { stdio: 'ignore' }));
  return ((time(MESSAGES) - time(0)) * 1000) / MESSAGES;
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
