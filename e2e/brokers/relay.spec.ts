/** What is easier to bring about without a page: a reader that stalls, and a broker that has only MQTT 3.1.1. */
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { Relay } from '../../src/connector/relay.ts';
import type { Handle } from '../../src/connector/types.ts';
import { LOGIN } from './mosquitto.ts';
import { LOOPBACK } from './process.ts';
import { expect, numbers, test } from './rig.ts';

const login = { user: LOGIN.username, password: LOGIN.password };
let relay: Relay;

test.beforeEach(() => {
  relay = new Relay();
});
test.afterEach(() => relay.close());

async function receiveUntil(handle: Handle, last: string) {
  const [texts, gaps]: string[][] = [[], []];
  for (;;) {
    const { events, echoes } = await relay.call('receive', handle);
    for (const event of events) {
      if (event.kind === 'gap') gaps.push(event.reason);
      else texts.push(atob(event.bytes).trim());
    }
    if (texts.at(-1) === last) return { texts, gaps, echoes };
  }
}

test('a reader that stalls makes the broker wait, and then gets everything in order', async ({ broker }) => {
  const handle = await relay.call('subscribeMqtt', { url: broker.url(), ...login, topics: ['plant/in'] });
  const wanted = numbers(90);
  for (const value of wanted) await broker.publish('plant/in', value.padEnd(1_000_000));
  const { texts, gaps } = await receiveUntil(handle, '89');
  expect(texts).toEqual(wanted);
  expect(gaps).toContainEqual(expect.stringContaining('the broker had to wait'));
});

test('a broker without MQTT 5 works, and does not loop either', async ({ broker }) => {
  const older = createServer((socket) =>
    socket.once('data', (packet) => {
      socket.on('error', () => {});
      if (packet[packet.indexOf('MQTT') + 4] === 5) return socket.end(Buffer.from('20020001', 'hex'));
      const upstream = connect(Number(new URL(broker.url()).port), LOOPBACK).on('error', () => {});
      upstream.write(packet);
      return socket.pipe(upstream).pipe(socket);
    }),
  ).listen(0, LOOPBACK);
  await once(older, 'listening');
  const url = `mqtt://${LOOPBACK}:${(older.address() as AddressInfo).port}`;

  const source = await relay.call('subscribeMqtt', { url, ...login, topics: ['plant/#'] });
  const target = await relay.call('connectPublisher', { url, ...login, topic: 'plant/out' });
  await relay.call('publish', { ...target, messages: ['ours', 'ours'] });
  await expect.poll(async () => (await relay.call('publish', { ...target, messages: [] })).sent).toBe(2);
  await broker.publish('plant/out', 'theirs');
  expect(await receiveUntil(source, 'theirs')).toEqual({ texts: ['theirs'], gaps: [], echoes: 2 });
  older.close();
});
