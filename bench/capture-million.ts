/**
 * Opens a file of a million frames, then scrolls, filters and replays it. It needs a built app, and Linux for memory.
 *
 *   npx vite-node bench/capture-million.ts [FRAMES]
 */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Locator } from '@playwright/test';
import { launchOptions } from '../e2e/support/chromium.ts';
import { scratchFile, serveApp } from '../e2e/support/cli.ts';
import { button } from '../e2e/support/serial-panel.ts';
import type { Studio } from '../e2e/support/studio.ts';
import {
  openStudio,
  readings,
  readProgress,
  report,
  secondsUntil,
  VIEWPORT,
  watchLongTasks,
} from './capture-common.ts';

const FRAMES = Number(process.argv[2] ?? 1_000_000);
const SCROLL_STEPS = 300;

/** The page's process holds its workers and their sandboxes too. The browser's own process holds the Blobs. */
async function memory({ page }: Studio): Promise<string> {
  const devTools = await page.context().browser()?.newBrowserCDPSession();
  const processes = (await devTools?.send('SystemInfo.getProcessInfo'))?.processInfo ?? [];
  const megabytes = (kind: string, field: string): number => {
    const statuses = processes
      .filter(({ type }) => type === kind)
      .map(({ id }) => readFileSync(`/proc/${id}/status`, 'utf8'));
    return Math.round(
      Math.max(...statuses.map((status) => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]))) / 1024,
    );
  };
  return `page: ${megabytes('renderer', 'VmHWM')} MB resident at the peak, ${megabytes('renderer', 'RssAnon')} MB private now; browser: ${megabytes('browser', 'RssAnon')} MB private`;
}

/** A step on each animation frame. */
async function scroll(table: Locator): Promise<string> {
  const gaps = await table.evaluate(async (element, steps) => {
    const times: number[] = [];
    for (let step = 0; step <= steps; step++) {
      element.scrollTop += 120;
      times.push(await new Promise<number>(requestAnimationFrame));
    }
    return times.slice(1).map((time, at) => time - times[at]);
  }, SCROLL_STEPS);
  gaps.sort((a, b) => a - b);
  const at = (share: number): string => gaps[Math.floor(share * (gaps.length - 1))].toFixed(0);
  return `ms a frame: median ${at(0.5)}, 95th percentile ${at(0.95)}, worst ${at(1)}`;
}

async function measure(studio: Studio): Promise<void> {
  const { page, frames } = studio;
  const table = page.getByRole('grid', { name: 'Frames' });
  const shows = async (text: string | RegExp): Promise<boolean> => (await frames.filter({ hasText: text }).count()) > 0;
  const hasRows = async (): Promise<boolean> => (await readProgress(page)).rows === FRAMES;
  const file = scratchFile('readings.log', readings(0, FRAMES));
  report('Memory before', await memory(studio));
  const longTasks = await watchLongTasks(page);

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(studio.bytes, 'Open a file…').click()]);
  const start = performance.now();
  await chooser.setFiles(file);
  report('First rows', await secondsUntil(() => shows('probe-0'), start));
  report(`All ${FRAMES} rows`, await secondsUntil(hasRows, start));
  report('All translated', await secondsUntil(async () => (await readProgress(page)).behind === 0, start));
  report('  main thread', await longTasks());
  report('Memory', await memory(studio));

  report('Scrolling', await scroll(table));
  await table.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  report('Jump to the end', await secondsUntil(() => shows(`,${FRAMES - 1},`)));
  report('  main thread', await longTasks());

  const filter = page.getByRole('searchbox', { name: 'Filter' });
  for (const [by, query] of [
    ['Field', 'temperature > 59'],
    ['Device', 'probe-15'],
    ['Bytes', `,${FRAMES - 1},`],
  ]) {
    await page.getByLabel('Filter on').selectOption(by);
    await filter.fill(query);
    report(`Filter by ${by.toLowerCase()}`, await secondsUntil(() => page.getByText(/\d matching$/).isVisible()));
    await filter.clear();
    await secondsUntil(hasRows);
  }
  report('  main thread', await longTasks());

  await table.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await studio.setSource(
    'function translate(b) { return { device_id: "edited", device_datetime: new Date().toISOString(), payload: { n: b.length } }; }',
  );
  report('After an edit, the rows in view', await secondsUntil(() => shows('edited')));
  const cancel = page.getByRole('button', { name: 'Cancel' });
  if (await cancel.isVisible()) {
    const clicked = performance.now();
    await cancel.click();
    report(
      'Replay cancelled',
      await secondsUntil(() => page.getByRole('button', { name: 'Resume' }).isVisible(), clicked),
    );
  }
  report('  main thread', await longTasks());
  report('Memory after', await memory(studio));
}

const app = await serveApp();
// A profile on disk: without one, the browser keeps IndexedDB in memory.
const profile = mkdtempSync(join(tmpdir(), 'capture-'));
try {
  const context = await chromium.launchPersistentContext(profile, { ...launchOptions, viewport: VIEWPORT });
  await openStudio(await context.newPage(), app.url, 'file')
    .then(measure)
    .finally(() => context.close());
} finally {
  app.stop();
  rmSync(profile, { recursive: true, force: true });
}
