import type { Page } from '@playwright/test';
import { Studio } from '../e2e/support/studio.ts';

export const VIEWPORT = { width: 1280, height: 720 };

const SOURCE = `function translate(bytes) {
  var fields = String.fromCharCode.apply(null, bytes).split(",");
  return {
    device_id: fields[0],
    device_datetime: new Date().toISOString(),
    payload: { seq: Number(fields[1]), temperature: Number(fields[2]), pressure: Number(fields[3]) }
  };
}
// `;

export const LINE_BYTES = 40;

/** `count` readings, numbered from `first`. */
export function readings(first: number, count: number): string {
  const line = (seq: number): string => {
    const temperature = (((seq * 37) % 800) / 10 - 20).toFixed(1);
    const start = `probe-${seq % 16},${seq},${temperature},${95_000 + ((seq * 91) % 9000)},`;
    return `${start.padEnd(LINE_BYTES - 1, 'x')}\n`;
  };
  return Array.from({ length: count }, (_, at) => line(first + at)).join('');
}

/** The app, with a translator for `readings` whose last line is a comment to type in. */
export async function openStudio(page: Page, url: string, source: 'file' | 'serial'): Promise<Studio> {
  const studio = new Studio(page);
  await page.goto(url);
  await studio.load({ type: 'javascript', source: SOURCE, input: { source }, serial: { baudRate: 3_000_000 } });
  await studio.editor.waitFor();
  return studio;
}

/** Gives a function that describes the main thread's tasks of over 50 ms since it was last called. */
export async function watchLongTasks(page: Page): Promise<() => Promise<string>> {
  const durations = await page.evaluateHandle(() => {
    const seen: number[] = [];
    const observer = new PerformanceObserver((list) => seen.push(...list.getEntries().map((task) => task.duration)));
    observer.observe({ type: 'longtask' });
    return seen;
  });
  return async () => {
    const tasks = await durations.evaluate((seen) => seen.splice(0));
    return tasks.length === 0
      ? 'no task over 50 ms'
      : `${tasks.length} tasks over 50 ms, longest ${Math.max(...tasks)} ms`;
  };
}

/** What the screen says: the rows in the table, and how many frames wait to be translated. */
export function readProgress(page: Page): Promise<{ rows: number; behind: number }> {
  return page.evaluate(() => {
    const rowCount = document.querySelector('[role=grid][aria-label=Frames]')?.ariaRowCount ?? 1;
    const bar = document.querySelector<HTMLProgressElement>('progress[aria-label=Translation]');
    return { rows: Number(rowCount) - 1, behind: bar ? bar.max - bar.value : 0 };
  });
}

const POLL_MS = 50;
const GIVE_UP_MS = 600_000;

/** Seconds from `since` until the condition holds. */
export async function secondsUntil(condition: () => Promise<boolean>, since = performance.now()): Promise<string> {
  while (!(await condition())) {
    if (performance.now() - since > GIVE_UP_MS) throw new Error(`Gave up waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return `${((performance.now() - since) / 1000).toFixed(2)} s`;
}

export function report(name: string, value: string): void {
  console.log(`${name.padEnd(34)}${value}`);
}
