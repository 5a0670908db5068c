import type { Port, PortProvider } from './port.ts';

/** What a simulated device does. Each method gives the bytes that the device then sends. */
export interface Firmware {
  /** When the port opens and whenever DTR rises, as on an Arduino. */
  boot?(): Uint8Array;
  /** Every `TICK_MS`. */
  tick?(): Uint8Array | undefined;
  receive?(bytes: Uint8Array): Uint8Array | undefined;
  receiveBreak?(): Uint8Array;
}

const TICK_MS = 500;

/** A port that keeps Web Serial's rules, so that the real connection code runs on it. */
export class SimulatedPort implements Port {
  readonly #firmware: Firmware;
  #state: 'closed' | 'open' = 'closed';
  #unplugged = false;
  #dtr = true;
  #readable: ReadableStream<Uint8Array> | null = null;
  #incoming: ReadableStreamDefaultController<Uint8Array> | undefined;
  #writable: WritableStream<Uint8Array> | null = null;
  #ticker: ReturnType<typeof setInterval> | undefined;

  constructor(firmware: Firmware) {
    this.#firmware = firmware;
  }

  get readable(): ReadableStream<Uint8Array> | null {
    return this.#readable;
  }

  get writable(): WritableStream<Uint8Array> | null {
    return this.#writable;
  }

  getInfo(): Partial<SerialPortInfo> {
    return {};
  }

  async open(_options: SerialOptions): Promise<void> {
    if (this.#state === 'open') throw new DOMException('The port is already open.', 'InvalidStateError');
    if (this.#unplugged) throw new DOMException('Failed to open serial port.', 'NetworkError');
    this.#state = 'open';
    this.#dtr = true;
    this.#offerStream();
    this.#writable = new WritableStream({ write: (bytes) => this.emit(this.#firmware.receive?.(bytes)) });
    this.#ticker = setInterval(() => this.emit(this.#firmware.tick?.()), TICK_MS);
    this.emit(this.#firmware.boot?.());
  }

  async close(): Promise<void> {
    if (this.#readable?.locked || this.#writable?.locked) throw new TypeError('Cannot cancel a locked stream.');
    this.#stop();
    this.#state = 'closed';
  }

  async setSignals({ dataTerminalReady = this.#dtr, break: isBreak }: SerialOutputSignals): Promise<void> {
    if (dataTerminalReady && !this.#dtr) this.emit(this.#firmware.boot?.());
    this.#dtr = dataTerminalReady;
    if (isBreak) this.emit(this.#firmware.receiveBreak?.());
  }

  /** Delivers the bytes in two reads, since a real port cuts messages anywhere. */
  emit(bytes: Uint8Array | undefined): void {
    if (!bytes) return;
    const cut = Math.floor(bytes.length / 3);
    for (const piece of [bytes.slice(0, cut), bytes.slice(cut)]) if (piece.length > 0) this.#incoming?.enqueue(piece);
  }

  /** A recoverable error ends the stream, and the port offers another. */
  failRead(error: unknown): void {
    if (!this.#incoming) return;
    this.#incoming.error(error);
    this.#offerStream();
  }

  unplug(): void {
    this.#unplugged = true;
    this.#incoming?.error(new DOMException('The device has been lost.', 'NetworkError'));
    this.#stop();
  }

  #offerStream(): void {
    this.#readable = new ReadableStream<Uint8Array>({
      start: (controller) => {
        this.#incoming = controller;
      },
      cancel: () => {
        this.#incoming = undefined;
      },
    });
  }

  #stop(): void {
    clearInterval(this.#ticker);
    this.#incoming = undefined;
    this.#readable = this.#writable = null;
  }
}

/** A socket with one simulated device in it, which can be pulled out and put back. */
export class SimulatedSocket extends EventTarget implements PortProvider {
  readonly #createFirmware: () => Firmware;
  port: SimulatedPort | undefined;

  constructor(createFirmware: () => Firmware) {
    super();
    this.#createFirmware = createFirmware;
    this.plugIn();
  }

  async requestPort(): Promise<Port> {
    if (!this.port) throw new DOMException('No port selected by the user.', 'NotFoundError');
    return this.port;
  }

  async getPorts(): Promise<Port[]> {
    return this.port ? [this.port] : [];
  }

  unplug(): void {
    this.port?.unplug();
    this.port = undefined;
  }

  plugIn(): void {
    this.port ??= new SimulatedPort(this.#createFirmware());
    this.dispatchEvent(new Event('connect'));
  }
}
