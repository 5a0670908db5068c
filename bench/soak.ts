/** Ten minutes of live capture, while a user types without a pause and goes from view to view. It needs Linux. */
import { setTimeout } from 'node:timers/promises';
import type { CDPSession, Page } from '@playwright/test';
import { injectPort } from '../e2e/support/serial-injected.ts';
import { connect } from '../e2e/support/serial-panel.ts';
import type { TestDevice } from '../e2e/support/serial-pty.ts';
import type { Studio } from '../e2e/support/studio.ts';
import { allOk, DOCK, inBrowser, loadReader, openStudio, readings, startAt } from './app.ts';
import { formatSeconds, type Row } from './measure.ts';
import { processMegabytes } from './process-memory.ts';

const MINUTES = 10;
const LINES_A_WRITE = 10;
const WRITE_EVERY_MS = 100;
const KEY_EVERY_MS = 150;
const VIEWS = ['Readings', 'Plot', 'Flow', 'Console', 'Tags', 'Problems', 'EverySense', 'Samples', 'Report', 'Frames'];
/** Breaks the script on the way, and is then rubbed out. The number makes each round's script a new one. */
const typedIn = (round: number): string => `\nv${round} = ${round} + 1`;

interface Heap {
  usedSize: number;
  backingStorageSize: number;
}

const megabytes = ({ usedSize, backingStorageSize }: Heap): number => (usedSize + backingStorageSize) / 2 ** 20;

let questions = 0;

/** Playwright has no session for a worker, so its commands go through the page's. */
async function askWorker<Answer>(devTools: CDPSession, sessionId: string, method: string): Promise<Answer> {
  const id = ++questions;
  const answer = new Promise<Answer>((resolve) =>
    devTools.on('Target.receivedMessageFromTarget', ({ message }) => {
      const reply = JSON.parse(message);
      if (reply.id === id) resolve(reply.result);
    }),
  );
  await devTools.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
  return answer;
}

/** Heaps are measured after a collection, with their buffers. */
async function measure(page: Page): Promise<string> {
  const devTools = await page.context().newCDPSession(page);
  const workers: string[] = [];
  devTools.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
    if (targetInfo.type === 'worker') workers.push(sessionId);
  });
  await devTools.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });
  let workerHeaps = 0;
  for (const worker of workers) {
    await askWorker(devTools, worker, 'HeapProfiler.collectGarbage');
    workerHeaps += megabytes(await askWorker(devTools, worker, 'Runtime.getHeapUsage'));
  }
  await devTools.send('HeapProfiler.collectGarbage');
  const pageHeap = megabytes(await devTools.send('Runtime.getHeapUsage'));
  const { nodes } = await devTools.send('Memory.getDOMCounters');
  await devTools.detach();
  const [renderer, browser] = [
    await processMegabytes(page, 'renderer', 'RssAnon'),
    await processMegabytes(page, 'browser', 'RssAnon'),
  ];
  return `heaps: page ${pageHeap.toFixed(1)} MB, workers ${workerHeaps.toFixed(1)} MB; ${nodes} nodes; private: page ${renderer} MB, browser ${browser} MB`;
}

async function transmit(device: TestDevice, signal: AbortSignal): Promise<number> {
  let lines = 0;
  for (; !signal.aborted; lines += LINES_A_WRITE)
    await Promise.all([device.write(readings(lines, LINES_A_WRITE)), setTimeout(WRITE_EVERY_MS)]);
  return lines;
}

async function edit({ page, editor }: Studio, round: number): Promise<number> {
  const text = typedIn(round);
  await editor.click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type(text, { delay: KEY_EVERY_MS });
  for (const _ of text) await page.keyboard.press('Backspace', { delay: KEY_EVERY_MS });
  return 2 * text.length;
}

async function* work(studio: Studio): AsyncGenerator<Row> {
  const start = performance.now();
  const minutes = (): number => (performance.now() - start) / 60_000;
  for (let round = 0, keys = 0; minutes() < MINUTES; ) {
    for (const view of VIEWS) {
      await studio.tab(view);
      keys += await edit(studio, round++);
    }
    yield { what: `After ${minutes().toFixed(1)} minutes and ${keys} keys`, measured: await measure(studio.page) };
  }
}

export function soakRows(): AsyncIterable<Row> {
  return inBrowser(async function* (context, url) {
    const device = await injectPort(context);
    const studio = await openStudio(context, url);
    await loadReader(studio, 'serial');
    await connect(studio);
    const done = new AbortController();
    const sending = transmit(device, done.signal);
    try {
      yield* work(studio);
    } finally {
      done.abort();
      await sending;
    }
    const [sent, stopwatch] = await Promise.all([sending, startAt(studio.page)]);
    yield { what: `All ${sent} frames translated, after`, measured: formatSeconds(await stopwatch(DOCK, allOk(sent))) };
  });
}
