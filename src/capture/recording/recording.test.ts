import 'fake-indexeddb/auto';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { concatBytes } from '../../model/bytes.ts';
import type { CaptureEvent } from '../../model/frame.ts';
import { LIMITS } from '../../model/limits.ts';
import { encodeText } from '../../model/text.ts';
import { encodeBlock } from './block.ts';
import { loadSummaries, loadSummary } from './database.ts';
import { exportRecording, importRecording } from './files.ts';
import { followRecording } from './follow.ts';
import { cleanUpRecordings, deleteRecording, newRecordingId, recordingStatus, watchRecording } from './library.ts';
import { openChannel, tryLock } from './sharing.ts';
import { openWriter } from './writer.ts';

const held = new Set<string>();
const locks = {
  query: async () => ({ held: [...held].map((name) => ({ name })) }),
  async request(name: string, _options: unknown, use: (lock: object | null) => unknown) {
    if (held.has(name)) return use(null);
    held.add(name);
    await use({});
    held.delete(name);
  },
};

let id: string;
let stop: AbortController;
beforeEach(() => {
  vi.stubGlobal('navigator', { locks });
  id = newRecordingId();
  stop = new AbortController();
});
afterEach(() => {
  stop.abort();
  vi.restoreAllMocks();
});

const piece = (text: string, time = 1000): CaptureEvent => ({ kind: 'bytes', time, bytes: encodeText(text) });
const manyPieces = (count: number) => Array.from({ length: count }, (_, n) => piece(`${n}`.padEnd(20_000), n));
const bytesOf = (events: CaptureEvent[]) =>
  Buffer.from(concatBytes(events.flatMap((event) => ('bytes' in event ? [event.bytes] : []))));

async function readAll(recording: string): Promise<CaptureEvent[]> {
  const events: CaptureEvent[] = [];
  for await (const batch of followRecording(recording, stop.signal)) {
    if (batch.length === 0) break;
    events.push(...batch);
  }
  return events;
}

function keepFollowing(): CaptureEvent[] {
  const events: CaptureEvent[] = [];
  void (async () => {
    for await (const batch of followRecording(id, stop.signal)) events.push(...batch);
  })();
  return events;
}

async function record(events: CaptureEvent[], recording = id) {
  const writer = await openWriter(recording);
  for (const event of events) writer.append(event);
  await writer.close();
}

function fillStorage() {
  return vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });
}

describe('following a recording', () => {
  it('gives what is stored, what is not stored yet and what comes later, each once and in order', async () => {
    const writer = await openWriter(id);
    const all = [piece('stored'), piece('waiting'), piece('live'), piece('later')];
    writer.append(piece('stored'));
    await writer.flush();
    writer.append(piece('waiting'));
    const seen = keepFollowing();
    await vi.waitFor(() => expect(seen).toHaveLength(2));
    writer.append(piece('live'));
    await writer.flush();
    writer.append(piece('later'));
    await writer.close();
    await vi.waitFor(() => expect(seen).toEqual(all));
    expect(await readAll(id)).toEqual(all);
  });

  it('tells of silence only when no event is on its way', async () => {
    const writer = await openWriter(id);
    const log: string[] = [];
    void (async () => {
      for await (const batch of followRecording(id, stop.signal, () => log.push('quiet'))) {
        log.push(...batch.map((event) => bytesOf([event]).toString()));
      }
    })();
    await vi.waitFor(() => expect(log).toContain('quiet'));
    writer.append(piece('half'));
    void writer.flush();
    writer.append(piece('rest'));
    await vi.waitFor(() => expect(log.join()).toContain('half,rest,quiet'));
    await writer.close();
  });

  it('waits for one that does not exist yet', async () => {
    expect(await readAll(id)).toEqual([]);
    const seen = keepFollowing();
    await record([piece('first')]);
    await vi.waitFor(() => expect(seen).toEqual([piece('first')]));
  });

  it('loses nothing when the follower is far behind', async () => {
    const follower = followRecording(id, stop.signal);
    expect((await follower.next()).value).toEqual([]);
    const events = manyPieces(600);
    await record(events);
    const seen: CaptureEvent[] = [];
    for await (const batch of follower) if (seen.push(...batch) >= events.length) break;
    expect(bytesOf(seen).equals(bytesOf(events))).toBe(true);
  });

  it('marks a gap and goes on when a writer crashed before storing what it had announced', async () => {
    const seen = keepFollowing();
    const blocks = encodeBlock([piece('never stored')]);
    const crashed = openChannel(id, () => {});
    crashed.post({ type: 'reached', size: blocks.length, page: { start: 0, end: blocks.length, blocks } });
    crashed.close();
    await vi.waitFor(() => expect(seen).toHaveLength(1));
    await record([piece('next')]);
    await vi.waitFor(() => expect(seen).toMatchObject([piece('never stored'), { kind: 'gap' }, piece('next')]));
  });
});

describe('writing a recording', () => {
  it('stores what arrives without being asked', async () => {
    const writer = await openWriter(id);
    writer.append(piece('one'));
    writer.append(piece('two', 2000));
    const stored = { receivedBytes: 6, firstTime: 1000, lastTime: 2000 };
    await vi.waitFor(async () => expect(await loadSummary(id)).toMatchObject(stored), 10_000);
    await writer.close();
  });

  it('stores at once beside a flush that is under way, and can go on afterwards', async () => {
    const writer = await openWriter(id);
    writer.append(piece('one'));
    await Promise.resolve();
    writer.append(piece('two'));
    await writer.storeAtOnce();
    expect(await loadSummary(id)).toMatchObject({ receivedBytes: 6 });
    writer.append(piece('three'));
    await writer.close();
    const opened = await importRecording(new File([await exportRecording(id)], 'a.tscap'));
    for (const recording of [id, opened.id]) expect(bytesOf(await readAll(recording)).toString()).toBe('onetwothree');
  });

  it('never joins half a frame to what is recorded next', async () => {
    await record([piece('t=2')]);
    await record([piece('5\n')]);
    expect((await readAll(id)).map((event) => event.kind)).toEqual(['bytes', 'gap', 'bytes']);
  });

  it('refuses a second writer, and deletion, while another tab records', async () => {
    const unlock = await tryLock(id);
    await expect(openWriter(id)).rejects.toThrow('Another tab');
    await expect(deleteRecording(id)).rejects.toThrow('Another tab');
    await unlock?.();
  });
});

describe('when storage is full', () => {
  it('says so, and still shows and saves everything', async () => {
    const events = manyPieces(60);
    const problems: unknown[] = [];
    const unwatch = watchRecording(id, (status) => problems.push(status.storageProblem));
    const writer = await openWriter(id);
    for (const [n, event] of events.entries()) {
      if (n === 20) fillStorage();
      writer.append(event);
      if (n % 7 === 0) await writer.flush();
    }
    await writer.close();
    await vi.waitFor(() => expect(problems.at(-1)).toBe("The browser's storage is full."));
    unwatch();
    expect(bytesOf(await readAll(id)).equals(bytesOf(events))).toBe(true);

    const opened = await importRecording(new File([await exportRecording(id)], 'a.tscap'));
    expect(bytesOf(await readAll(opened.id)).equals(bytesOf(events))).toBe(true);
    await deleteRecording(id);
    await deleteRecording(opened.id);
    expect(await recordingStatus(id)).toBeUndefined();
  });

  it('stores the rest once there is room', async () => {
    const full = fillStorage();
    await record([piece('one')]);
    full.mockRestore();
    await record([piece('two')]);
    expect(await loadSummary(id)).toMatchObject({ receivedBytes: 6 });
    expect(bytesOf(await readAll(id)).toString()).toBe('onetwo');
  });
});

describe('files', () => {
  it('saves a recording and opens it again with every event and time', async () => {
    const events: CaptureEvent[] = [
      { kind: 'sent', time: 1, bytes: Uint8Array.of(1, 3) },
      piece('reply', 20),
      { kind: 'gap', time: 30, reason: 'Unplugged.' },
    ];
    await record(events);
    const opened = await importRecording(new File([await exportRecording(id)], 'day.tscap'));
    expect(opened).toMatchObject({ kind: 'stream', name: 'day.tscap', sentBytes: 2, receivedBytes: 5 });
    expect(await readAll(opened.id)).toEqual(events);
  });

  it("keeps any other file's bytes unchanged", async () => {
    const content = Buffer.from('\ufeff0a 0B\r\n'.repeat(70_000));
    const opened = await importRecording(new File([content], 'dump.hex'));
    expect(opened).toMatchObject({ kind: 'file', receivedBytes: content.length });
    expect(bytesOf(await readAll(opened.id)).equals(content)).toBe(true);
  });

  it('refuses a file over the limit or a damaged one, and leaves nothing behind', async () => {
    await record([piece('good')]);
    const before = await loadSummaries();
    const huge = Object.defineProperty(new File([], 'huge'), 'size', { value: LIMITS.importBytes + 1 });
    await expect(importRecording(huge)).rejects.toThrow('256 MB');
    await expect(importRecording(new File([await exportRecording(id), 'rubbish'], 'a'))).rejects.toThrow('damaged');
    expect(await loadSummaries()).toEqual(before);
  });
});

it('cleans up only recordings that stay unused for an hour', async () => {
  const [unused, usedAgain] = [newRecordingId(), newRecordingId()];
  for (const each of [id, unused, usedAgain]) await record([piece('x')], each);
  const remaining = async () => (await loadSummaries()).map((summary) => summary.id).sort();
  await cleanUpRecordings(new Set([id]), 0);
  await cleanUpRecordings(new Set([id, usedAgain]), 60_000);
  expect(await remaining()).toContain(unused);
  await cleanUpRecordings(new Set([id]), 3_600_000);
  expect(await remaining()).toEqual([id, usedAgain].sort());
  expect(await readAll(unused)).toEqual([]);
});
