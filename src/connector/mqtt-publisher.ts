import { formatSize } from '../model/limits.ts';
import type { Echoes } from './echoes.ts';
import { type Line, Link } from './link.ts';
import { MqttDialer, type MqttLine } from './mqtt-dialer.ts';
import { Queue } from './queue.ts';
import { ConnectorError, type MqttTarget, type PublishStatus } from './types.ts';

const MOST_QUEUED_BYTES = 32 * 1024 * 1024;
/** What brokers commonly allow. It also bounds how many messages a lost connection can duplicate. */
const MOST_IN_FLIGHT = 20;
/** More than a packet's header and our mark take. */
const PACKET_OVERHEAD = 80;

/** Publishes at QoS 1, in order. A message is pending until the broker has acknowledged it. */
export class MqttPublisher extends Link {
  readonly #dialer: MqttDialer;
  readonly #topic: string;
  readonly #own: Echoes;
  readonly #queued = new Queue<string>();
  /** These go out again on the next connection. */
  readonly #inFlight = new Set<{ payload: string }>();
  readonly #counts: Pick<PublishStatus, 'sent' | 'failed' | 'lastFailure'> = { sent: 0, failed: 0 };
  #line: MqttLine | undefined;

  constructor(target: MqttTarget, own: Echoes) {
    const dialer = new MqttDialer(target);
    super(dialer.address);
    if (!/^[^+#\0]+$/.test(target.topic)) {
      throw new ConnectorError('refused', 'Give a topic to publish to, without the wildcards + and #.');
    }
    this.#dialer = dialer;
    this.#topic = target.topic;
    this.#own = own;
  }

  publish(messages: readonly string[]): PublishStatus {
    for (const payload of messages) this.#queued.push(payload, payload.length);
    this.#sendQueued();
    const pending = this.#queued.length + this.#inFlight.size;
    return { ...this.#counts, pending, problem: this.problem, isFull: this.#queued.bytes >= MOST_QUEUED_BYTES };
  }

  protected async connect(): Promise<Line> {
    const line = await this.#dialer.dial({ clean: true });
    const leave = (): Promise<void> => line.client.endAsync(this.#inFlight.size > 0);
    if (line.connack.properties?.maximumQoS === 0) {
      await leave();
      throw new Error('it does not take messages at QoS 1');
    }
    if (!this.isClosed) this.#line = line;
    return { lost: line.lost, leave };
  }

  protected changed(cause?: string): void {
    if (cause) this.#line = undefined;
    for (const message of [...this.#inFlight]) this.#send(message);
    this.#sendQueued();
  }

  #sendQueued(): void {
    const room = Math.min(this.#line?.connack.properties?.receiveMaximum ?? MOST_IN_FLIGHT, MOST_IN_FLIGHT);
    while (this.#line && !this.isClosed && this.#inFlight.size < room && this.#queued.length > 0) {
      const message = { payload: this.#queued.shift() as string };
      this.#inFlight.add(message);
      this.#send(message);
    }
  }

  #send(message: { payload: string }): void {
    const line = this.#line;
    if (!line) return;
    // The broker would hang up on it, every time.
    const most = line.connack.properties?.maximumPacketSize;
    if (most && Buffer.byteLength(this.#topic + message.payload) + PACKET_OVERHEAD > most) {
      this.#settle(message, `A message is over the broker's limit of ${formatSize(most)}.`);
      return;
    }
    this.#own.remember(this.#topic, message.payload, line.isVersion5);
    const properties = { userProperties: this.#own.mark };
    line.client.publish(this.#topic, message.payload, { qos: 1, properties }, (error) => {
      // An error without the broker's reason code is the connection's, and the message stays pending.
      if (line !== this.#line || (error && typeof (error as { code?: unknown }).code !== 'number')) return;
      this.#settle(message, error ? `The broker refused a message. ${error.message}.` : undefined);
      this.#sendQueued();
    });
  }

  #settle(message: { payload: string }, failure: string | undefined): void {
    this.#inFlight.delete(message);
    this.#counts[failure ? 'failed' : 'sent']++;
    if (failure) this.#counts.lastFailure = failure;
  }
}
