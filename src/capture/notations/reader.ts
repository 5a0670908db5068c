import { concatBytes } from '../../model/bytes.ts';
import type { CaptureEvent } from '../../model/frame.ts';
import type { Notation } from '../settings.ts';
import { base64Decoder } from './base64.ts';
import { DETECTION_BYTES, detectNotation } from './detect.ts';
import { escapedDecoder } from './escaped.ts';
import { hexDecoder } from './hex.ts';
import { type Decoder, LineSplitter } from './lines.ts';
import { verbatimDecoder, withoutTerminalMarks } from './log.ts';
import { Output } from './output.ts';

export interface InputReader {
  push(chunk: Uint8Array): void;
  end(): void;
}

export interface ReaderOptions {
  notation: Notation | 'auto';
  /** With a framing, all the bytes are one stream, and one that cannot be read throws an `InputError`. */
  framed: boolean;
  /** The arrival time of input that states none, in Unix milliseconds. */
  time: number;
  /** The framer's count of header lines. */
  skipLines?: number;
}

type Emit = (event: CaptureEvent) => void;

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

const DECODERS: Record<Exclude<Notation, 'raw'>, (output: Output) => Decoder> = {
  hex: (output) => withoutTerminalMarks(hexDecoder(output), output, 'digits'),
  base64: (output) => withoutTerminalMarks(base64Decoder(output), output, 'digits'),
  escaped: escapedDecoder,
  log: (output) => withoutTerminalMarks(verbatimDecoder(output), output, 'text'),
};

/** Header lines go into the stream as they are written, where the framer counts them and shows them as skipped. */
function belowHeader(lineCount: number, decoder: Decoder, output: Output): Decoder {
  const header = verbatimDecoder(output);
  return {
    read: (line, from, limit) => (line.number <= lineCount ? header : decoder).read(line, from, limit),
    // Always LF, since a lone CR would swallow a first byte of 0A.
    endLine: (line) => (line.number <= lineCount ? output.writeByteString('\n') : decoder.endLine(line)),
    end: () => decoder.end?.(),
  };
}

function readerFor(notation: Notation, { framed, time, skipLines = 0 }: ReaderOptions, emit: Emit): InputReader {
  if (notation === 'raw') return { push: (bytes) => emit({ kind: 'bytes', time, bytes }), end(): void {} };
  const output = new Output(framed || notation === 'log', time, emit);
  const decoder = DECODERS[notation](output);
  const losesLines = framed && (notation === 'hex' || notation === 'base64');
  const lines = new LineSplitter(losesLines && skipLines > 0 ? belowHeader(skipLines, decoder, output) : decoder);
  return {
    push(chunk): void {
      lines.push(chunk);
      output.flush();
    },
    end(): void {
      lines.end();
      output.flush();
    },
  };
}

/** Turns input as people write it into events, in constant memory. */
export function createInputReader(options: ReaderOptions, emit: Emit): InputReader {
  const { notation } = options;
  let start: Uint8Array = new Uint8Array(0);
  let reader: InputReader | undefined;

  const mayHaveMark = (): boolean => BYTE_ORDER_MARK.every((byte, at) => at >= start.length || start[at] === byte);

  function begin(): InputReader {
    reader = readerFor(notation === 'auto' ? detectNotation(start) : notation, options, emit);
    const content =
      start.length >= BYTE_ORDER_MARK.length && mayHaveMark() ? start.subarray(BYTE_ORDER_MARK.length) : start;
    if (content.length > 0) reader.push(content);
    return reader;
  }

  function hold(chunk: Uint8Array): void {
    start = start.length === 0 ? chunk : concatBytes([start, chunk]);
    const needed = notation === 'auto' ? DETECTION_BYTES : mayHaveMark() ? BYTE_ORDER_MARK.length : 0;
    if (start.length >= needed) begin();
  }

  return {
    push: (chunk) => (reader ? reader.push(chunk) : hold(chunk)),
    end: () => (reader ?? begin()).end(),
  };
}

/** Reads an input that is all at hand. */
export function readInput(input: Uint8Array, options: ReaderOptions): CaptureEvent[] {
  const events: CaptureEvent[] = [];
  const reader = createInputReader(options, (event) => events.push(event));
  reader.push(input);
  reader.end();
  return events;
}
