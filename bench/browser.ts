/** The two figures that only a browser can give. It needs a built app. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Browser, chromium } from '@playwright/test';
import { launchOptions } from '../e2e/support/chromium.ts';
import { serveApp } from '../e2e/support/cli.ts';
import { Studio } from '../e2e/support/studio.ts';
import { readings, VIEWPORT } from './capture-common.ts';

const FRAMES = 100_000;
const KEYSTROKES = 40;
const PAUSE_BETWEEN_KEYS_MS = 150;
const RESULT = 'section[aria-label=Result]';

/** The text typed after `mark` in each goes into the result. */
const SCRIPTS = {
  javascript: 'function translate(b) { return { device_id: "d", payload: { n: b.length, note: "mark" } }; }',
  anko: 'json = import("encoding/json")\nfunc translate() { out, err = json.Marshal({"device_id": "d", "payload": {"n": len(incomingMsg), "note": "mark"}}); return toString(out) }',
  template: '{"device_id": "d", "payload": {"n": {{len .output}}, "note": "mark"}}',
};

async function keystrokeTimes(browser: Browser, url: string, type: string, source: string): Promise<number[]> {
  const page = await browser.newPage({ viewport: VIEWPORT, serviceWorkers: 'block' });
  const studio = new Studio(page);
  await studio.open(url);
  await studio.load({ type, source });
  await studio.openInput(readings(0, FRAMES));
  await page.getByText(`${FRAMES.toLocaleString('en')} ok`).waitFor({ timeout: 120_000 });
  await studio.editor.click();
  await page.keyboard.press('ControlOrMeta+End');
  for (const _ of source.slice(source.indexOf('mark') + 'mark'.length)) await page.keyboard.press('ArrowLeft');

  const times = await page.evaluateHandle((selector) => {
    const pane = document.querySelector(selector) as HTMLElement;
    const [pressed, measured]: number[][] = [[], []];
    addEventListener('keydown', (event) => pressed.push(event.timeStamp), { capture: true });
    new MutationObserver(() => {
      const shown = /mark(7*)/.exec(pane.textContent ?? '')?.[1]?.length ?? 0;
      while (measured.length < shown) measured.push(performance.now() - pressed[measured.length]);
    }).observe(pane, { subtree: true, childList: true, characterData: true });
    return measured;
  }, RESULT);
  await page.keyboard.type('7'.repeat(KEYSTROKES), { delay: PAUSE_BETWEEN_KEYS_MS });
  await page.waitForFunction(([measured, count]) => measured.length === count, [times, KEYSTROKES] as const);
  const sorted = (await times.jsonValue()).sort((a, b) => a - b);
  await page.close();
  return sorted;
}

async function firstVisit(browser: Browser, url: string): Promise<{ ms: number; kilobytes: number }> {
  const context = await browser.newContext({ viewport: VIEWPORT, serviceWorkers: 'block' });
  const asked: { at: number; path: string }[] = [];
  context.on('request', (request) => asked.push({ at: Date.now(), path: new URL(request.url()).pathname }));
  const page = await context.newPage();
  await page.goto(url, { waitUntil: 'commit' });
  const shown = await page.waitForFunction(
    (selector) =>
      document.querySelector(selector)?.textContent?.includes('temperature') && [performance.now(), Date.now()],
    RESULT,
  );
  const [ms, at] = (await shown.jsonValue()) as number[];
  await context.close();
  const paths = new Set(
    asked.filter((request) => request.at < at).map(({ path }) => (path === '/' ? 'index.html' : path)),
  );
  const files = [...paths].filter((path) => /\.\w+$/.test(path) && !path.includes('Monaco'));
  const bytes = files.reduce((total, path) => total + gzipSync(readFileSync(join('dist/app', path))).length, 0);
  return { ms, kilobytes: bytes / 1000 };
}

export async function browserRows(): Promise<{ what: string; measured: string; target: string }[]> {
  const app = await serveApp();
  const browser = await chromium.launch(launchOptions);
  try {
    const { ms, kilobytes } = await firstVisit(browser, app.url);
    const rows = [
      {
        what: 'First visit to first result',
        measured: `${ms.toFixed(0)} ms, ${kilobytes.toFixed(0)} kB gzipped`,
        target: '1,000 ms, 400 kB',
      },
    ];
    for (const [type, source] of Object.entries(SCRIPTS)) {
      const times = await keystrokeTimes(browser, app.url, type, source);
      const at = (share: number): string => times[Math.ceil(share * times.length) - 1].toFixed(0);
      rows.push({
        what: `Keystroke to preview, ${type}`,
        measured: `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`,
        target: '50 ms',
      });
    }
    return rows;
  } finally {
    await browser.close();
    app.stop();
  }
}
