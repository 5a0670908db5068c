/** The build loads this ahead of the page's main script, so that the worker and QuickJS load beside it. */

export interface Spawned {
  worker: Worker;
  /** Resolves with the reason if it fails, which may be before anyone listens. */
  failure: Promise<string>;
}

function spawn(): Spawned {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const failure = new Promise<string>((resolve) =>
    worker.addEventListener('error', ({ message }) => resolve(message ?? 'Its code could not be loaded.')),
  );
  return { worker, failure };
}

const waiting = [spawn()];

export function takeWorker(): Spawned {
  return waiting.pop() ?? spawn();
}
