import { useSession } from './session.ts';

/** An engine that is slow or broken must not keep the user from the rest of the app. */
const LONGEST_WAIT_MS = 3000;

/** Resolves once a result has been painted. Whatever the result does not need waits for this to load. */
export const firstResult = new Promise<void>((resolve) => {
  const stop = useSession.subscribe(({ inspection }) => {
    if (!inspection) return;
    stop();
    requestAnimationFrame(() => setTimeout(resolve));
  });
  setTimeout(resolve, LONGEST_WAIT_MS);
});
