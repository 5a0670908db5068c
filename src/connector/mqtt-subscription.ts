import type { IPublishPacket, MqttClient } from 'mqtt';
import type { Echoes } from './echoes.ts';
import { KEPT_SECONDS, type Line } from './link.ts';
import { MqttDialer, type MqttLine } from './mqtt-dialer.ts';
import { Subscription } from './subscription.ts';
import { ConnectorError, type MqttSource } from './types.ts';

const FILTER = /^(?:(?:[^+#/\0]*|\+)\/)*(?:[^+#/\0]*|[+#])$/;
/** The most that MQTT allows. With fewer on their way, a burst overflows the broker's own queue for us. */
const MOST_IN_FLIGHT = 65_535;

function checkFilters(topics: readonly string[]): void {
  if (topics.length === 0) throw new ConnectorError('refused', 'Give a topic to subscribe to, or # for all.');
  const bad = topics.find((topic) => !topic || !FILTER.test(topic));
  if (bad === undefined) return;
  throw new ConnectorError('refused', `"${bad}" is no topic filter: + and # each fill a whole level, and # is last.`);
}

/** At QoS 1, in a session that the broker keeps, so that what is published while we are away still arrives. */
export class MqttSubscription extends Subscription {
  readonly #dialer: MqttDialer;
  readonly #topics: string[];
  readonly #own: Echoes;
  #isSubscribed = false;

  constructor(source: MqttSource, own: Echoes) {
    const dialer = new MqttDialer(source);
    super(dialer.address);
    checkFilters(source.topics);
    this.#dialer = dialer;
    this.#topics = [...new Set(source.topics)];
    this.#own = own;
  }

  protected async connect(): Promise<Line> {
    const properties = { sessionExpiryInterval: KEPT_SECONDS, receiveMaximum: MOST_IN_FLIGHT };
    const line = await this.#dialer.dial({ clean: false, properties }, (client) => {
      client.handleMessage = (packet, acknowledge): void => this.#take(packet, client, acknowledge);
    });
    if (this.#isSubscribed && !line.connack.sessionPresent) {
      this.#isSubscribed = false;
      this.markGap('The broker did not keep our session, so what was published while we were away is missing.');
    }
    // Subscribing again would bring the retained messages again.
    if (!this.#isSubscribed) await this.#subscribe(line);
    return { lost: line.lost, leave: () => this.#leave(line) };
  }

  async #subscribe(line: MqttLine): Promise<void> {
    for (const topic of this.#topics) {
      await line.client.subscribeAsync(topic, { qos: 1 }).catch(async (error: Error) => {
        await this.#leave(line).catch(() => {});
        throw new ConnectorError('refused', `The broker did not subscribe us to "${topic}". ${error.message}.`);
      });
    }
    this.#isSubscribed = true;
  }

  /** Connecting with a clean session is the one way that both versions have to end a kept one. */
  async #leave({ client }: MqttLine): Promise<void> {
    await client.endAsync(true);
    await (await this.#dialer.dial({ clean: true })).client.endAsync();
  }

  #take(packet: IPublishPacket, client: MqttClient, acknowledge: () => void): void {
    if (this.#own.isEcho(packet, client.options.protocolVersion === 5)) {
      this.echoes++;
      acknowledge();
    } else if (!this.accept(packet.payload as Buffer, { topic: packet.topic }, acknowledge)) {
      this.markGap('The page fell behind, so the broker had to wait. It may have dropped messages meanwhile.');
    }
  }
}
