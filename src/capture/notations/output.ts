import { InputError, type Position } from '../../model/diagnostic.ts';
import type { CaptureEvent } from '../../model/frame.ts';
import { LIMIT_MESSAGES, LIMITS } from '../../model/limits.ts';
import { byteStringToText } from '../../model/text.ts';
import { countCharacters, type Line } from './lines.ts';

const SLAB_BYTES = 64 * 1024;

/** The place that a reader's fault names. Faults travel as text, in errors and in remarks. */
export function faultPosition(message: string): Position | undefined {
  const match = /^Cannot read line (\d+), column (\d+):/.exec(message);
  return match ? { line: Number(match[1]), column: Number(match[2]) } : undefined;
}

/** Collects decoded bytes, and hands them on as one stream or as messages. */
export class Output {
  private slab = new Uint8Array(0);
  private start = 0;
  private end = 0;
  /** Why the message that is being read fails. */
  private fault: string | undefined;

  constructor(
    private readonly isStream: boolean,
    public time: number,
    private readonly emit: (event: CaptureEvent) => void,
  ) {}

  get hasFailed(): boolean {
    return this.fault !== undefined;
  }

  write(byte: number): void {
    if (this.end === this.slab.length) this.makeRoom();
    this.slab[this.end++] = byte;
  }

  writeByteString(text: string, from = 0, to = text.length): void {
    for (let at = from; at < to; at++) this.write(text.charCodeAt(at));
  }

  /** A stream cannot go on without the unreadable bytes. A message fails alone, with its first fault. */
  fail(line: Line, at: number, cause: string): void {
    if (this.hasFailed) return;
    const column = line.column + countCharacters(line.text.slice(0, at)) + 1;
    const fault = `Cannot read line ${line.number}, column ${column}: ${cause}.`;
    if (this.isStream) {
      this.flush();
      throw new InputError(fault);
    }
    this.fault = fault;
  }

  /** Fails on a character that has no place in the notation. */
  failOnCharacter(line: Line, at: number, expected: string): void {
    if (this.hasFailed) return;
    const [character = ''] = byteStringToText(line.text.slice(at, at + 4));
    const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
    if (character === '\ufffd') this.fail(line, at, `the input is not UTF-8 text, so it is not ${expected}`);
    else this.fail(line, at, `${/[\p{C}\p{Z}]/u.test(character) ? code : `"${character}"`} is not ${expected}`);
  }

  /** In a stream, the end of a message means nothing. */
  endMessage(): void {
    if (this.isStream) return;
    const { time, fault } = this;
    const isOversize = this.end - this.start > LIMITS.frameBytes;
    if (fault === undefined && !isOversize) {
      if (this.end > this.start) this.emit({ kind: 'message', time, bytes: this.takeBytes() });
      return;
    }
    // What could be read of a failed message would pass for its content.
    const failed = { kind: 'message', time, bytes: new Uint8Array(0), remark: fault ?? LIMIT_MESSAGES.frame } as const;
    this.start = this.end;
    this.fault = undefined;
    this.emit(failed);
  }

  /** Hands on what there is of a stream. */
  flush(): void {
    if (this.isStream && this.end > this.start) this.emit({ kind: 'bytes', time: this.time, bytes: this.takeBytes() });
  }

  setTime(time: number): void {
    if (time !== this.time) this.flush();
    this.time = time;
  }

  gap(reason: string): void {
    this.flush();
    this.emit({ kind: 'gap', time: this.time, reason });
  }

  private takeBytes(): Uint8Array {
    const bytes = this.slab.subarray(this.start, this.end);
    this.start = this.end;
    return bytes;
  }

  private makeRoom(): void {
    this.flush();
    if (this.end - this.start > LIMITS.frameBytes) this.fault ??= LIMIT_MESSAGES.frame;
    if (this.hasFailed) this.start = this.end;
    const kept = this.takeBytes();
    this.slab = new Uint8Array(Math.max(SLAB_BYTES, kept.length * 2));
    this.slab.set(kept);
    this.start = 0;
    this.end = kept.length;
  }
}
