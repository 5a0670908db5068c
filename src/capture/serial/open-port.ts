import { messageOf } from '../../model/diagnostic.ts';
import { delay, type Port } from './port.ts';
import { LINE_ERRORS, nameOf } from './problems.ts';
import type { SerialSettings } from './settings.ts';

/** Over three seconds at 3 Mbaud. The default of 255 bytes overruns whenever the page is busy. */
const BUFFER_BYTES = 1024 * 1024;
/** The polyfill offers a new stream after every failure, even of a device that is gone. */
const UNEXPLAINED_ERRORS_IN_A_ROW = 5;
/** Keeps a line that gives nothing but errors from using a whole core. */
const ERROR_PAUSE_MS = 20;

export interface PortListener {
  onBytes(bytes: Uint8Array): void;
  /** Reading goes on. */
  onReadError(description: string): void;
  /** Reading has ended, and not because of `close`. */
  onLost(): void;
}

/** One opening of a port, read from start to end. */
export class OpenPort {
  readonly #port: Port;
  readonly #reading: Promise<void>;
  #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  #writer: WritableStreamDefaultWriter<Uint8Array> | undefined;
  #writing: Promise<unknown> = Promise.resolve();
  #closing = false;

  static async open(port: Port, settings: SerialSettings, listener: PortListener): Promise<OpenPort> {
    const { baudRate, dataBits, parity, stopBits, flowControl } = settings;
    await port.open({ baudRate, dataBits, parity, stopBits, flowControl, bufferSize: BUFFER_BYTES });
    return new OpenPort(port, listener);
  }

  private constructor(port: Port, listener: PortListener) {
    this.#port = port;
    this.#reading = this.#read(listener).then(() => {
      if (!this.#closing) listener.onLost();
    });
  }

  /** Writes in turn. `onStart` is called as the bytes go out, so before any reply can come. */
  write(bytes: Uint8Array, onStart: () => void): Promise<void> {
    const written = this.#writing.then(async () => {
      const writer = this.#closing ? undefined : this.#port.writable?.getWriter();
      if (!writer) throw new Error('The port has closed.');
      this.#writer = writer;
      onStart();
      try {
        await writer.write(bytes);
      } finally {
        writer.releaseLock();
        this.#writer = undefined;
      }
    });
    this.#writing = written.catch(() => {});
    return written;
  }

  /** A port with a locked stream refuses to close. A lost one may fail any step, and is closed all the same. */
  async close(): Promise<void> {
    this.#closing = true;
    // Flow control can hold a write for ever, so it is not waited for.
    this.#writer?.abort().catch(() => {});
    this.#writer?.releaseLock();
    await this.#reader?.cancel().catch(() => {});
    await this.#reading;
    await this.#port.close().catch(() => {});
  }

  async #read(listener: PortListener): Promise<void> {
    let errorsInARow = 0;
    let unexplained = 0;
    while (!this.#closing && this.#port.readable) {
      const reader = this.#port.readable.getReader();
      this.#reader = reader;
      try {
        for (;;) {
          const { done, value } = await reader.read();
          if (done) return;
          errorsInARow = unexplained = 0;
          listener.onBytes(value);
        }
      } catch (error) {
        const lineError = LINE_ERRORS.get(nameOf(error));
        if (nameOf(error) === 'NetworkError' || (!lineError && ++unexplained > UNEXPLAINED_ERRORS_IN_A_ROW)) return;
        listener.onReadError(lineError ?? `Read error: ${messageOf(error)}`);
      } finally {
        reader.releaseLock();
        this.#reader = undefined;
      }
      if (errorsInARow++ > 0) await delay(ERROR_PAUSE_MS);
    }
  }
}
