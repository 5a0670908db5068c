import 'fake-indexeddb/auto';
import { afterEach, expect, it } from 'vitest';
import { newRecordingId } from '../../../capture/recording/library.ts';
import { openWriter } from '../../../capture/recording/writer.ts';
import { DEFAULT_GATEWAY } from '../../../model/context.ts';
import type { PlatformName } from '../../../model/platform.ts';
import { encodeText } from '../../../model/text.ts';
import { createTranslator } from '../../../project/schema.ts';
import { Session } from '../session.ts';
import { type OutboxCursor, outbox, outboxStart } from './outbox.ts';

const SOURCE = 'translate = () => ({ device_id: "d", payload: { n: output.trim() } })';

let session: Session;
afterEach(() => session.close());

async function show(change: object) {
  const translator = createTranslator({ id: 't', name: 'T', type: 'javascript', source: SOURCE, ...change });
  session.update({ translator, gateway: DEFAULT_GATEWAY, devices: [] });
  await session.caughtUp();
}

/** Keeps the cursor, as the page does. */
function reader(start: OutboxCursor, platform: PlatformName = 'edgeiq') {
  let cursor = start;
  return async () => {
    const batch = await outbox(session, cursor, platform);
    cursor = batch.cursor;
    const values = batch.messages.map((message) => JSON.parse(message));
    return { ...batch, values, texts: values.map(({ payload }) => payload?.n) };
  };
}

it("numbers a table's rows through all the batches of a single pass", async () => {
  session = new Session(() => {});
  await show({ input: { text: 'x\n'.repeat(1500), notation: 'raw' } });
  const read = reader(await outboxStart(session, 'once'), 'faircom');
  const [first, second] = [await read(), await read()];
  expect([first.waiting, second.waiting]).toEqual([476, 0]);
  expect([...first.values, ...second.values].map(({ id }) => id)).toEqual(
    Array.from({ length: 1500 }, (_, at) => at + 1),
  );
});

it('gives each live frame once, and holds it while another translator or a broken script is on screen', async () => {
  session = new Session(() => {});
  const input = { source: 'network', networkRecordingId: newRecordingId() };
  const writer = await openWriter(input.networkRecordingId);
  const arrive = async (text: string, time: number) => {
    writer.append({ kind: 'message', time, bytes: encodeText(text) });
    await writer.flush();
  };
  const showAll = async (change: object, frames: number) => {
    await show({ input, ...change });
    await expect.poll(() => session.run?.outcomes.length).toBe(frames);
  };
  await arrive('old\nold\n', 1000);
  await showAll({}, 1);
  const start = await outboxStart(session, 'live');
  const read = reader(start);
  await arrive('a\n', start.time + 1);
  await showAll({}, 2);
  expect((await read()).texts).toEqual(['a']);

  await arrive('b\n', start.time + 2);
  await showAll({ source: 'function (' }, 3);
  expect(await read()).toMatchObject({ texts: [], waiting: 1, obstacle: 'The script does not load.' });
  await showAll({ id: 'other' }, 3);
  expect(await read()).toMatchObject({ texts: [], obstacle: expect.stringContaining('not on screen') });
  await showAll({ input: { ...input, framing: { rule: 'line' } } }, 4);
  expect((await read()).texts).toEqual(['b']);
  await showAll({}, 3);
  expect((await read()).texts).toEqual([]);
  await writer.close();
});

it('loses and repeats no frame of one read when the framing changes during a backlog', async () => {
  session = new Session(() => {});
  const input = { source: 'serial', serialRecordingId: newRecordingId(), framing: { rule: 'line' } };
  const writer = await openWriter(input.serialRecordingId);
  await show({ input });
  const start = await outboxStart(session, 'live');
  const read = reader(start);
  const lines = Array.from({ length: 3000 }, (_, at) => String(at).padStart(4, '0'));
  for (const [at, part] of [lines.slice(0, 1500), lines.slice(1500)].entries())
    writer.append({ kind: 'bytes', time: start.time + 1 + at, bytes: encodeText(`${part.join('\n')}\n`) });
  await writer.flush();
  const allTranslated = () => expect.poll(() => session.run?.outcomes.length, { timeout: 5000 }).toBe(3000);
  await allTranslated();
  const first = await read();
  expect(first.waiting).toBeGreaterThan(0);

  await show({ input: { ...input, framing: { rule: 'fixed', length: 5 } } });
  await allTranslated();
  expect([...first.texts, ...(await read()).texts, ...(await read()).texts]).toEqual(lines);
  await writer.close();
});
