import type { CaptureEvent } from '../../model/frame.ts';

/** Where a polled source delivers. It runs until the signal aborts, or until it throws. */
export interface PollSink {
  signal: AbortSignal;
  record(events: CaptureEvent[]): Promise<void>;
  /** What it is trying again after, or undefined once all is well. */
  setProblem(problem: string | undefined): void;
}

/** However long a server asks for. */
const LONGEST_WAIT_SECONDS = 3600;

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal.addEventListener('abort', end);
  });
}

/** Polls never overlap. `poll` gives the seconds for which the server asked to be left alone, if it did. */
export async function pollEvery(
  seconds: number,
  signal: AbortSignal,
  poll: () => Promise<number | undefined>,
): Promise<void> {
  while (!signal.aborted) {
    const due = performance.now() + seconds * 1000;
    const asked = Math.min((await poll()) ?? 0, LONGEST_WAIT_SECONDS);
    if (!signal.aborted) await pause(Math.max(due - performance.now(), asked * 1000), signal);
  }
}
