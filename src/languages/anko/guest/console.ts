import { callHost } from '../../../sandbox/guest/bridge.ts';

let unfinished = '';

/** Takes a byte string. The host gets whole lines. */
export function print(text: string): void {
  const lines = (unfinished + text).split('\n');
  unfinished = lines.pop() as string;
  for (const line of lines) callHost('print', line);
}

/** Ends a line that the script left open. */
export function flushConsole(): void {
  if (unfinished !== '') print('\n');
}
