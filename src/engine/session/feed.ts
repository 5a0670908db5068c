import { createFramer, type Framer } from '../../capture/framing/framer.ts';
import { detectNotation } from '../../capture/notations/detect.ts';
import { createInputReader, type InputReader } from '../../capture/notations/reader.ts';
import { activeRecordingId } from '../../capture/recording/ids.ts';
import type { InputSettings, Notation } from '../../capture/settings.ts';
import { messageOf } from '../../model/diagnostic.ts';
import type { CaptureEvent } from '../../model/frame.ts';
import { encodeText } from '../../model/text.ts';
import { frameCodec } from './codecs.ts';
import { PagedList } from './paged-list.ts';
import { nextTurn, SLICE_MS } from './turn.ts';
import type { InputState } from './types.ts';

const CHUNK_BYTES = 64 * 1024;
const PENDING_HEAD_BYTES = 256;

/** Reads one input, pasted or recorded, into a list of frames. A live recording keeps it growing. */
export class Feed {
  readonly frames = new PagedList(frameCodec);
  readonly startTime = Date.now();
  /** Whether the input came as whole messages, and not as a stream. */
  arrivesAsMessages = false;
  reading = true;
  /** A live input is not being read while it is silent, but it has not ended. */
  hasEnded = false;
  private notation: Notation | undefined;
  private firstMessage: number | undefined;
  private lastMessage: number | undefined;
  private error: string | undefined;
  private readonly framer: Framer;
  private readonly stop = new AbortController();
  private sliceEnd = performance.now() + SLICE_MS;

  constructor(
    readonly input: InputSettings,
    private readonly onChange: () => void,
  ) {
    this.framer = createFramer(input, (frame) => {
      if (frame.kind === 'message') this.lastMessage = this.frames.length;
      this.firstMessage ??= this.lastMessage;
      this.frames.push(frame);
    });
    this.read()
      .catch((error) => {
        this.error = messageOf(error);
      })
      .finally(() => {
        this.reading = false;
        this.hasEnded = true;
        if (!this.stop.signal.aborted) onChange();
      });
  }

  get state(): InputState {
    const pending = this.framer.pending();
    const { notation, error, reading, firstMessage, lastMessage } = this;
    return {
      notation,
      error,
      reading,
      firstMessage,
      lastMessage,
      pending: { head: pending.slice(0, PENDING_HEAD_BYTES), size: pending.length },
    };
  }

  close(): void {
    this.stop.abort();
  }

  private async read(): Promise<void> {
    const { source, text } = this.input;
    if (source === 'paste')
      return this.readWritten([[{ kind: 'bytes', time: this.startTime, bytes: encodeText(text) }]]);
    const id = activeRecordingId(this.input);
    if (id === undefined) return;
    const [{ followRecording }, { recordingStatus }] = await Promise.all([
      import('../../capture/recording/follow.ts'),
      import('../../capture/recording/library.ts'),
    ]);
    const isFile = source === 'file';
    const batches = followRecording(id, this.stop.signal, isFile ? undefined : (time) => this.noteSilence(time));
    return (await recordingStatus(id))?.kind === 'file'
      ? this.readWritten(batches)
      : this.readCaptured(batches, isFile);
  }

  /** Text or a file, in some notation. */
  private async readWritten(batches: Iterable<CaptureEvent[]> | AsyncIterable<CaptureEvent[]>): Promise<void> {
    let reader: InputReader | undefined;
    for await (const events of batches) {
      if (events.length === 0) break;
      for (const event of events) {
        if (event.kind !== 'bytes') continue;
        this.notation ??= this.input.notation === 'auto' ? detectNotation(event.bytes) : this.input.notation;
        reader ??= createInputReader(
          {
            notation: this.notation,
            framed: this.input.framing !== null,
            skipLines: this.input.skipLines,
            time: event.time,
          },
          (read) => this.take(read),
        );
        for (let at = 0; at < event.bytes.length; at += CHUNK_BYTES) {
          reader.push(event.bytes.subarray(at, at + CHUNK_BYTES));
          if (performance.now() > this.sliceEnd) await this.pause();
        }
      }
    }
    reader?.end();
    this.framer.flush();
  }

  private async readCaptured(batches: AsyncIterable<CaptureEvent[]>, isFinished: boolean): Promise<void> {
    for await (const events of batches) {
      if (events.length === 0 && isFinished) return this.framer.flush();
      this.reading = events.length > 0;
      for (const event of events) this.take(event);
      await this.pause();
    }
  }

  private noteSilence(time: number): void {
    const before = this.frames.length;
    this.framer.idle(time);
    if (this.frames.length > before) this.onChange();
  }

  private take(event: CaptureEvent): void {
    this.arrivesAsMessages ||= event.kind === 'message';
    this.framer.push(event);
  }

  private async pause(): Promise<void> {
    this.stop.signal.throwIfAborted();
    this.onChange();
    await nextTurn();
    this.stop.signal.throwIfAborted();
    this.sliceEnd = performance.now() + SLICE_MS;
  }
}
