import { InputError } from '../../../model/diagnostic.ts';
import type { Sample } from '../../../project/sample.ts';
import type { EdgeReport } from '../../samples/edges/index.ts';
import type { Pinned } from '../../samples/pin.ts';
import type { Verdict } from '../../samples/verdict.ts';
import type { Session } from '../session.ts';
import { nextTurn } from '../turn.ts';

/** One for each sample. Undefined if the script has been edited meanwhile, which comes first. */
export async function verdicts(session: Session, samples: readonly Sample[]): Promise<Verdict[] | undefined> {
  const { job, isOutdated } = session.newest();
  const { checkSample } = await import('../../samples/verdict.ts');
  const found: Verdict[] = [];
  for (const sample of samples) {
    await nextTurn();
    if (isOutdated()) return undefined;
    found.push(await checkSample(job, sample));
  }
  return found;
}

export async function pin(session: Session, index: number): Promise<Pinned> {
  const { pinFrame } = await import('../../samples/pin.ts');
  const { feed, run, openJob, isStale } = session;
  if (!feed || !run || isStale) throw new InputError('The script does not load, so there is no result to pin.');
  return pinFrame(openJob, feed, index, await run.outcomes.at(index));
}

/** Undefined if the script has been edited meanwhile. */
export async function edges(session: Session, samples: readonly Sample[]): Promise<EdgeReport | undefined> {
  const { job, isOutdated } = session.newest();
  const report = await (await import('../../samples/edges/index.ts')).tryEdges(job, samples, isOutdated);
  return isOutdated() ? undefined : report;
}

/** The first frame of the input that has the sample's bytes. */
export async function frameLike(session: Session, sample: Sample): Promise<number | undefined> {
  const { bytesOf } = await import('../../../project/sample.ts');
  // The sample may just have been added to the input.
  const isBeingPasted = (): boolean => session.feed?.input.source === 'paste' && session.feed.reading;
  while (session.newest().job !== session.job || isBeingPasted()) await nextTurn();
  const { feed } = session;
  const wanted = bytesOf(sample);
  for (let next = 0; feed && next < feed.frames.length; await nextTurn()) {
    const { start, items } = await feed.frames.page(next);
    const found = items.findIndex(
      ({ kind, bytes }) =>
        kind === 'message' && bytes.length === wanted.length && bytes.every((byte, at) => byte === wanted[at]),
    );
    if (found !== -1) return start + found;
    next = start + items.length;
  }
  return undefined;
}
