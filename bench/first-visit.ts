import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Response } from '@playwright/test';
import { BROWSER_OPTIONS, inBrowser, RESULT } from './app.ts';
import { formatSeconds, percentile, type Row } from './measure.ts';

const VISITS = 5;

interface Visit {
  seconds: number;
  /** As the connector sent them. */
  bodyBytes: number;
  headerBytes: number;
  /** The same files, as a static host with gzip would send them. */
  gzippedBytes: number;
}

/** Runs in the page. */
function noteFirstResult(selector: string): void {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(selector)?.textContent?.includes('temperature')) return;
    performance.mark('result');
    observer.disconnect();
  }).observe(document, { subtree: true, childList: true });
}

/** Not Playwright's `sizes`, which leaves out the body of a worker's script. */
function bodyBytesOf(response: Response): number {
  return Number(response.headers()['content-length'] ?? 0);
}

function headerBytesOf(response: Response): number {
  return Object.entries(response.headers()).reduce((total, [name, value]) => total + `${name}: ${value}\r\n`.length, 0);
}

/** Counts all that the page and its worker have asked for by the first result, arrived or not. */
async function visit(browser: Browser, url: string): Promise<Visit> {
  const context = await browser.newContext({ viewport: BROWSER_OPTIONS.viewport, serviceWorkers: 'block' });
  const responses: Response[] = [];
  context.on('response', (response) => responses.push(response));
  const page = await context.newPage();
  await page.addInitScript(noteFirstResult, RESULT);
  await page.goto(url);
  await page.locator('.monaco-editor').waitFor();
  const [origin, ms] = await page.evaluate(() => [
    performance.timeOrigin,
    performance.getEntriesByName('result')[0].startTime,
  ]);
  const early = responses.filter((response) => response.request().timing().startTime < origin + ms);
  await context.close();
  const files = new Set(early.map((response) => new URL(response.url()).pathname.slice(1) || 'index.html'));
  return {
    seconds: ms / 1000,
    bodyBytes: early.reduce((total, response) => total + bodyBytesOf(response), 0),
    headerBytes: early.reduce((total, response) => total + headerBytesOf(response), 0),
    gzippedBytes: [...files].reduce((total, file) => total + gzipSync(readFileSync(join('dist/app', file))).length, 0),
  };
}

export function firstVisitRows(): AsyncIterable<Row> {
  return inBrowser(async function* (context, url) {
    const visits: Visit[] = [];
    for (let count = 0; count < VISITS; count++) visits.push(await visit(context.browser() as Browser, url));
    const median = (key: keyof Visit): number =>
      percentile(
        visits.map((one) => one[key]),
        0.5,
      );
    const kilobytes = (key: keyof Visit): string => `${(median(key) / 1000).toFixed(0)} kB`;
    yield { what: 'First visit to first result', measured: formatSeconds(median('seconds')), target: '1 s' };
    yield { what: 'Fetched by then, with Brotli', measured: kilobytes('bodyBytes'), target: '400 kB' };
    yield { what: 'HTTP headers besides', measured: kilobytes('headerBytes') };
    yield { what: 'The same files, gzipped', measured: kilobytes('gzippedBytes') };
  });
}
