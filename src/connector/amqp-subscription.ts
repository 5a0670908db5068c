import { randomUUID } from 'node:crypto';
import type { Channel, ChannelModel, ConsumeMessage } from 'amqplib';
import { CLOSED, causeOf, checkAddress, hostOf } from './address.ts';
import { CONNECT_TIMEOUT_MS, HEARTBEAT_SECONDS, KEPT_SECONDS, type Line } from './link.ts';
import { Subscription } from './subscription.ts';
import { type AmqpSource, ConnectorError } from './types.ts';

const PREFETCH = 100;

/** The broker's own words, out of the library's. */
function reasonOf(error: unknown): string {
  const cause = causeOf(error);
  if (cause.includes('Login was refused')) return 'it does not accept this user and password';
  if (cause.includes('Expected ConnectionOpenOk')) return 'it has no such vhost, or this user may not use it';
  return /with message "(?:[A-Z_]+ - )?(.*)"/s.exec(cause)?.[1] ?? cause;
}

/**
 * Reads an exchange through a queue of our own, so that no one else's messages are taken. The queue is durable,
 * to outlast a restart of the broker, and expires if we never come back. The exchange is left as it is.
 */
export class AmqpSubscription extends Subscription {
  readonly #source: AmqpSource;
  readonly #queue = `translator-studio.${randomUUID()}`;

  constructor(source: AmqpSource) {
    super(checkAddress(source, ['amqp', 'amqps']));
    if (!source.exchange) throw new ConnectorError('refused', "Give the trigger's exchange.");
    if (this.address.url.pathname.length > 1) {
      throw new ConnectorError('refused', 'The address must end after the port. The vhost has its own field.');
    }
    this.#source = source;
  }

  protected async connect(): Promise<Line> {
    const { connect } = await import('amqplib');
    const { url, tls } = this.address;
    const { user, password, vhost } = this.#source;
    const where = { protocol: url.protocol.slice(0, -1), hostname: hostOf(url), port: Number(url.port) || undefined };
    const login = { username: user, password, vhost: encodeURIComponent(vhost), heartbeat: HEARTBEAT_SECONDS };
    let connection: ChannelModel | undefined;
    try {
      connection = await connect({ ...where, ...login }, { ...tls, timeout: CONNECT_TIMEOUT_MS, noDelay: true });
      return await this.#consume(connection);
    } catch (error) {
      await connection?.close().catch(() => {});
      throw new Error(reasonOf(error));
    }
  }

  async #consume(connection: ChannelModel): Promise<Line> {
    const { exchange, routingKey } = this.#source;
    let lose!: (error?: unknown) => void;
    let isLost = false;
    const lost = new Promise<string>((resolve) => {
      lose = (error): void => {
        isLost = true;
        resolve(error ? reasonOf(error) : CLOSED);
      };
    });
    connection.on('error', lose).on('close', lose);
    // The channel, or our consumer, may be ended alone.
    void lost.then(() => connection.close()).catch(() => {});

    const channel: Channel = (await connection.createChannel()).on('error', lose);
    await channel.checkExchange(exchange);
    await channel.assertQueue(this.#queue, { durable: true, expires: KEPT_SECONDS * 1000 });
    await channel.bindQueue(this.#queue, exchange, routingKey);
    await channel.prefetch(PREFETCH);
    await channel.consume(this.#queue, (message) => {
      if (message) this.#take(message, () => isLost || channel.ack(message));
      else lose(new Error('our queue was deleted'));
    });
    return { lost, leave: () => channel.deleteQueue(this.#queue).finally(lose) };
  }

  #take({ content, fields, properties }: ConsumeMessage, acknowledge: () => void): void {
    const headers = Object.entries(properties.headers ?? {}).map(([name, value]) => [
      name,
      typeof value === 'object' && !Buffer.isBuffer(value) ? JSON.stringify(value) : String(value),
    ]);
    this.accept(content, { topic: fields.routingKey, headers: Object.fromEntries(headers) }, acknowledge);
  }
}
