/**
 * 300 kB/s through the browser's real Web Serial, while a user types in the editor. It needs a built app.
 *
 *   npx vite-node bench/capture-serial.ts [SECONDS]
 */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { launchOptions } from '../e2e/support/chromium.ts';
import { serveApp } from '../e2e/support/cli.ts';
import { button, connect } from '../e2e/support/serial-panel.ts';
import { missingForPty, openPtyRig, type TestDevice } from '../e2e/support/serial-pty.ts';
import type { Studio } from '../e2e/support/studio.ts';
import { readCaptureFile } from '../src/capture/recording/capture-file.ts';
import {
  LINE_BYTES,
  openStudio,
  readings,
  readProgress,
  report,
  secondsUntil,
  VIEWPORT,
  watchLongTasks,
} from './capture-common.ts';

const SECONDS = Number(process.argv[2] ?? 60);
const BYTES_A_SECOND = 300_000;
const WRITE_EVERY_MS = 10;
const LINES_A_WRITE = (BYTES_A_SECOND * WRITE_EVERY_MS) / 1000 / LINE_BYTES;
const WRITES = (SECONDS * 1000) / WRITE_EVERY_MS;
const KEY_EVERY_MS = 150;

/** Keeps to the clock, as a UART does, and does not wait for the reader. Gives the hash and each write's time. */
async function transmit(device: TestDevice): Promise<{ hash: string; times: number[] }> {
  const hash = createHash('sha256');
  const times: number[] = [];
  const writes: Promise<void>[] = [];
  const start = performance.now();
  for (let write = 0; write < WRITES; write++) {
    const early = start + write * WRITE_EVERY_MS - performance.now();
    if (early > 0) await setTimeout(early);
    const text = readings(write * LINES_A_WRITE, LINES_A_WRITE);
    hash.update(text);
    times.push(Date.now());
    writes.push(device.write(text));
  }
  await Promise.all(writes);
  return { hash: hash.digest('hex'), times };
}

async function typeUntil(signal: AbortSignal, { page }: Studio): Promise<{ keys: number; mostBehind: number }> {
  let keys = 0;
  let mostBehind = 0;
  for (; !signal.aborted; keys++) {
    const nextKey = setTimeout(KEY_EVERY_MS);
    await page.keyboard.press(keys % 40 < 20 ? 'a' : 'Backspace');
    mostBehind = Math.max(mostBehind, (await readProgress(page)).behind);
    await nextKey;
  }
  return { keys, mostBehind };
}

/** A terminal holds bytes back where a UART would drop them, so how late they were read matters besides the hash. */
async function readSaved({ page, bytes }: Studio, writeTimes: number[]): Promise<{ hash: string; latestMs: number }> {
  const [download] = await Promise.all([page.waitForEvent('download'), button(bytes, 'Save the capture').click()]);
  const hash = createHash('sha256');
  let offset = 0;
  let latestMs = 0;
  for await (const events of readCaptureFile(createReadStream(await download.path()))) {
    for (const event of events) {
      if (event.kind !== 'bytes') continue;
      latestMs = Math.max(latestMs, event.time - writeTimes[Math.floor(offset / (LINES_A_WRITE * LINE_BYTES))]);
      hash.update(event.bytes);
      offset += event.bytes.length;
    }
  }
  return { hash: hash.digest('hex'), latestMs };
}

async function measure(studio: Studio, device: TestDevice): Promise<void> {
  const { page } = studio;
  await connect(studio);
  await studio.editor.click();
  await page.keyboard.press('ControlOrMeta+End');
  const longTasks = await watchLongTasks(page);

  const done = new AbortController();
  const [sent, typed] = await Promise.all([
    transmit(device).finally(() => done.abort()),
    typeUntil(done.signal, studio),
  ]);
  const end = performance.now();
  const frames = WRITES * LINES_A_WRITE;
  report(
    'Sent',
    `${frames * LINE_BYTES} bytes, ${frames} frames, in ${(sent.times[WRITES - 1] - sent.times[0]) / 1000} s`,
  );
  report('Typed meanwhile', `${typed.keys} keys, each of which starts the translation again`);
  report('Main thread', await longTasks());
  report(
    'Every frame in the table after',
    await secondsUntil(async () => (await readProgress(page)).rows === frames, end),
  );
  report('Largest translation lag shown', `${typed.mostBehind} frames`);
  report('Translation caught up after', await secondsUntil(async () => (await readProgress(page)).behind === 0, end));

  const saved = await readSaved(studio, sent.times);
  report('Longest wait to be read', `${saved.latestMs} ms`);
  report('SHA-256 of the saved capture', saved.hash === sent.hash ? 'matches' : 'DIFFERS');
  if (saved.hash !== sent.hash) process.exitCode = 1;
}

const missing = missingForPty();
if (missing) throw new Error(`Real Web Serial needs ${missing}.`);
const app = await serveApp();
try {
  const rig = await openPtyRig(app.url, { ...launchOptions, viewport: VIEWPORT });
  await openStudio(await rig.context.newPage(), app.url, 'serial')
    .then((studio) => measure(studio, rig.device))
    .finally(rig.close);
} finally {
  app.stop();
}
