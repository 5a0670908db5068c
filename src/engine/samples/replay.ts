import { runTerminable } from '#sandbox-host';
import type { Frame } from '../../model/frame.ts';
import type { Outcome } from '../../model/language.ts';
import type { Sample } from '../../project/sample.ts';
import { contextOf, type Job } from '../job.ts';
import { Runner } from '../runner.ts';

/** A decoder reads each port's frames differently, so a sample keeps the port that it was pinned on. */
export function jobFor(job: Job, { fport }: Sample): Job {
  const { translator } = job;
  return fport === undefined
    ? job
    : { ...job, translator: { ...translator, listener: { ...translator.listener, fport } } };
}

/** The watchdog remembers a hang by name, so different frames must not share one. */
function taskOf({ time, bytes }: Frame, position: number): string {
  const digest = bytes.reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, 0);
  return `replay ${position} ${time} ${bytes.length} ${digest}`;
}

/**
 * What a script that has just been started gives for the frame, after the frames before it. Nothing else
 * bears on it, so it is the same in every front end and on every day. Rejects with a `LoadError`.
 */
export async function replay(job: Job, frame: Frame, before: readonly Frame[]): Promise<Outcome> {
  const runner = await Runner.start(job.translator, contextOf(job, (before[0] ?? frame).time));
  const run = (next: Frame, position: number): Outcome => {
    let outcome: Outcome | undefined;
    runTerminable(taskOf(next, position), () => {
      outcome = runner.run(next);
    });
    return outcome ?? runner.terminated();
  };
  try {
    for (const [position, earlier] of before.entries()) {
      const outcome = run(earlier, position);
      // The state that the sample stands on is lost.
      if (runner.needsReload || runner.stopped) return outcome;
    }
    return run(frame, before.length);
  } finally {
    runner.close();
  }
}
