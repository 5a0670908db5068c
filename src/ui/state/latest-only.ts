import { showError } from '../kit/toasts.tsx';

/** However often it is called while the task runs, the task runs once more afterwards. So questions never pile up. */
export function latestOnly(task: () => Promise<void>): () => void {
  let running = false;
  let wanted = false;
  const run = async (): Promise<void> => {
    running = true;
    while (wanted) {
      wanted = false;
      await task().catch(showError);
    }
    running = false;
  };
  return () => {
    wanted = true;
    if (!running) void run();
  };
}
