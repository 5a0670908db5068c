import { delay, type Port, type PortProvider } from './port.ts';

const RETRY_MS = 250;
/** A board that resets, or a device node that is not ready when it is announced, is back well within these. */
const RETRIES = 40;

/**
 * Finds a device again after it was unplugged. It comes back as a new port, and a page sees no serial numbers.
 * So it is known by its USB ids, and told from adapters of the same make by their having been there before.
 */
export class DeviceTracker {
  readonly #provider: PortProvider;
  readonly #signal: AbortSignal;
  readonly #info: Partial<SerialPortInfo>;
  #port: Port;
  #alike: Port[] = [];
  #onPlug: (() => void) | undefined;

  constructor(provider: PortProvider, port: Port, signal: AbortSignal) {
    this.#provider = provider;
    this.#signal = signal;
    this.#info = port.getInfo();
    this.#port = port;
    void this.#takeCensus();
    provider.addEventListener?.('connect', () => (this.#onPlug ? this.#onPlug() : this.#noteNeighbours()), { signal });
    signal.addEventListener('abort', () => this.#onPlug?.());
  }

  /**
   * Offers `tryOpen` the device until it succeeds: for ten seconds, and again whenever something is plugged in.
   * False if the signal aborted, or if the time is up and the provider cannot tell of plugging.
   */
  async waitForReturn(tryOpen: (port: Port) => Promise<boolean>): Promise<boolean> {
    let retries = RETRIES;
    let wake = (): void => {};
    this.#onPlug = () => {
      retries = RETRIES;
      wake();
    };
    while (!this.#signal.aborted) {
      if (retries-- > 0) {
        await delay(RETRY_MS, this.#signal);
        const port = await this.#returnedPort();
        if (!port || !(await tryOpen(port))) continue;
        this.#onPlug = undefined;
        this.#port = port;
        await this.#takeCensus();
        return true;
      }
      if (!this.#provider.addEventListener) break;
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    return false;
  }

  async #takeCensus(): Promise<void> {
    this.#alike = await this.#portsAlike();
  }

  async #noteNeighbours(): Promise<void> {
    const present = await this.#portsAlike();
    // Without our port, what was plugged in may be the device itself, back before its loss was dealt with.
    if (present.includes(this.#port)) this.#alike = present;
  }

  /** Where it is in doubt there is none: opening the wrong port could reset another device. */
  async #returnedPort(): Promise<Port | undefined> {
    const present = await this.#portsAlike();
    if (present.includes(this.#port)) return this.#port;
    const newcomers = present.filter((port) => !this.#alike.includes(port));
    return newcomers.length === 1 && present.length >= this.#alike.length ? newcomers[0] : undefined;
  }

  async #portsAlike(): Promise<Port[]> {
    const ports = await this.#provider.getPorts().catch(() => []);
    return ports.filter((port) => {
      const { usbVendorId, usbProductId } = port.getInfo();
      return usbVendorId === this.#info.usbVendorId && usbProductId === this.#info.usbProductId;
    });
  }
}
