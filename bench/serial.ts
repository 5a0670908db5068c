/** 300 kB/s through the browser's real Web Serial, while a user types in the editor. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { serveApp } from '../e2e/support/cli.ts';
import { button, connect } from '../e2e/support/serial-panel.ts';
import { missingForPty, openPtyRig, type SerialRig, type TestDevice } from '../e2e/support/serial-pty.ts';
import type { Studio } from '../e2e/support/studio.ts';
import { readCaptureFile } from '../src/capture/recording/capture-file.ts';
import {
  allOk,
  BROWSER_OPTIONS,
  DOCK,
  LINE_BYTES,
  loadReader,
  openStudio,
  readings,
  startAt,
  tableOf,
  watchLongTasks,
} from './app.ts';
import { formatSeconds, type Row } from './measure.ts';

const SECONDS = 60;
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
    const behind = await page.evaluate(() => {
      const bar = document.querySelector<HTMLProgressElement>('progress[aria-label=Translation]');
      return bar ? bar.max - bar.value : 0;
    });
    mostBehind = Math.max(mostBehind, behind);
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

async function* measure(studio: Studio, device: TestDevice): AsyncGenerator<Row> {
  const { page } = studio;
  await loadReader(studio, 'serial');
  await connect(studio);
  await studio.editor.click();
  await page.keyboard.press('ControlOrMeta+End');
  const longTasks = await watchLongTasks(page);

  const done = new AbortController();
  const [sent, typed] = await Promise.all([
    transmit(device).finally(() => done.abort()),
    typeUntil(done.signal, studio),
  ]);
  const sinceEnd = await startAt(page);
  const frames = WRITES * LINES_A_WRITE;
  const span = (sent.times[WRITES - 1] - sent.times[0]) / 1000;
  yield { what: 'Sent', measured: `${frames * LINE_BYTES} bytes, ${frames} frames, in ${span} s` };
  yield { what: 'Typed meanwhile', measured: `${typed.keys} keys, each of which starts the translation again` };
  yield longTasks();
  yield { what: 'Every frame in the table after', measured: formatSeconds(await sinceEnd(tableOf(frames))) };
  yield { what: 'Largest translation lag shown', measured: `${typed.mostBehind} frames` };
  yield { what: 'Translation caught up after', measured: formatSeconds(await sinceEnd(DOCK, allOk(frames))) };

  const saved = await readSaved(studio, sent.times);
  yield { what: 'Longest wait to be read', measured: `${saved.latestMs} ms` };
  yield { what: 'SHA-256 of the saved capture', measured: saved.hash === sent.hash ? 'matches' : 'DIFFERS' };
  if (saved.hash !== sent.hash) process.exitCode = 1;
}

export async function* serialRows(): AsyncGenerator<Row> {
  const missing = missingForPty();
  if (missing) throw new Error(`Real Web Serial needs ${missing}.`);
  const app = await serveApp();
  let rig: SerialRig | undefined;
  try {
    rig = await openPtyRig(app.url, BROWSER_OPTIONS);
    yield* measure(await openStudio(rig.context, app.url), rig.device);
  } finally {
    await rig?.close();
    app.stop();
  }
}
