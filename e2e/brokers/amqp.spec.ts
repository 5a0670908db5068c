import { serialize } from 'bson';
import protobuf from 'protobufjs/minimal.js';
import type { Studio } from '../support/studio.ts';
import { ACCOUNT, type RabbitMq, startRabbitMq } from './rabbitmq.ts';
import {
  chooseCa,
  connect,
  expect,
  exportedLines,
  fill,
  loadNetworkTranslator,
  openSettings,
  press,
  test,
} from './rig.ts';

const EXCHANGE = 'astarte_events_plant_boiler';
const DEVICE = 'AAECAwQFBgcICQoLDA0ODw';

let rabbit: RabbitMq;

test.beforeAll(async () => {
  test.setTimeout(180_000);
  rabbit = await startRabbitMq();
  await (await rabbit.channel()).assertExchange(EXCHANGE, 'direct', { durable: true });
});
test.afterAll(() => rabbit?.close());

/** A SimpleEvent that holds incoming data. */
function event(value: number) {
  const text = (field: number) => (field << 3) | 2;
  const writer = protobuf.Writer.create().uint32(text(4)).string('plant').uint32(text(5)).string(DEVICE);
  writer.uint32(text(8)).fork().uint32(text(1)).string('com.example.Boiler').uint32(text(2)).string('/tank1/temp');
  return Buffer.from(
    writer
      .uint32(text(3))
      .bytes(serialize({ v: value }))
      .ldelim()
      .uint32(18 << 3)
      .int64(1_700_000_000_123)
      .finish(),
  );
}

async function publish(values: number[]) {
  const channel = await rabbit.channel();
  const headers = { x_astarte_realm: 'plant', x_astarte_device_id: DEVICE };
  for (const value of values) channel.publish(EXCHANGE, 'boiler', event(value), { headers, persistent: true });
  await channel.waitForConfirms();
}

async function setUp(studio: Studio, url: string) {
  await loadNetworkTranslator(studio);
  await studio.bytes.getByLabel('Kind of source').selectOption('Astarte AMQP');
  await studio.bytes.getByRole('button', { name: 'Read them as Flow messages' }).click();
  const { username: User, password: Password, vhost: Vhost } = ACCOUNT;
  await openSettings(studio, { Broker: url, User, Password, Vhost, Exchange: EXCHANGE, 'Routing key': 'boiler' });
}

test('events become Flow messages, over TLS, and another consumer still gets every one', async ({ studio }) => {
  const channel = await rabbit.channel();
  const { queue } = await channel.assertQueue('', { exclusive: true });
  await channel.bindQueue(queue, EXCHANGE, 'boiler');
  await setUp(studio, rabbit.url('amqps'));
  await press(studio, 'Connect');
  await expect(studio.dialog).toContainText('not signed by a trusted authority');
  await chooseCa(studio, rabbit.ca.path);
  await connect(studio);

  await publish([61.5, 62.5]);
  await expect(studio.frames).toHaveCount(2);
  const key = `plant/${DEVICE}/com.example.Boiler/tank1/temp`;
  expect((await exportedLines(studio)).map((line) => JSON.parse(line))).toMatchObject(
    [61.5, 62.5].map((data) => ({ schema: 'astarte_flow/message/v0.1', key, data, timestamp: 1_700_000_000_123 })),
  );
  expect((await channel.checkQueue(queue)).messageCount).toBe(2);

  await studio.bytes.getByRole('button', { name: 'Disconnect' }).click();
  await expect(studio.frames).toHaveCount(3);
  // An exchange to which no queue is bound gives a message back, so ours is gone.
  await channel.deleteQueue(queue);
  const returned = new Promise((resolve) => channel.once('return', resolve));
  channel.publish(EXCHANGE, 'boiler', event(1), { mandatory: true });
  expect(await returned).toMatchObject({ fields: { replyText: 'NO_ROUTE' } });
});

test('a wrong password, vhost or exchange is named', async ({ studio }) => {
  await setUp(studio, rabbit.url());
  for (const [fields, cause] of [
    [{ Exchange: 'astarte_events_plant_typo' }, "no exchange 'astarte_events_plant_typo' in vhost '_plant'"],
    [{ Vhost: '/' }, 'it has no such vhost'],
    [{ Password: 'wrong' }, 'it does not accept this user and password'],
  ] as const) {
    await fill(studio, fields);
    await press(studio, 'Connect');
    await expect(studio.dialog).toContainText(cause);
  }
  await studio.expectAccessible();
});

test('a restart in the middle of 10,000 events loses none', async ({ studio }) => {
  test.setTimeout(240_000);
  await setUp(studio, rabbit.url());
  await connect(studio);
  const wanted = Array.from({ length: 10_000 }, (_, at) => at + 0.5);
  await publish(wanted.slice(0, 5000));
  await rabbit.server.stop();
  await expect(studio.bytes).toContainText('Reconnecting to');
  await rabbit.server.start();
  await publish(wanted.slice(5000));

  await expect(studio.frames.last()).toContainText('9999.5', { timeout: 60_000 });
  expect(new Set((await exportedLines(studio)).map((line) => JSON.parse(line).data))).toEqual(new Set(wanted));
});
