import { HexDumpDecoder, isFirstDumpRow } from './hex-dump.ts';
import { HexListDecoder } from './hex-list.ts';
import type { Decoder } from './lines.ts';
import type { Output } from './output.ts';

/** A dump may have a title or comments above it, but not this many. */
const LINES_BEFORE_DUMP = 100;

/** Reads plain hex until the first row of a dump, if one comes. */
export function hexDecoder(output: Output): Decoder {
  const list = new HexListDecoder(output);
  let decoder: Decoder = list;
  return {
    read(line, from, limit): number {
      const mayStartDump = decoder === list && line.number <= LINES_BEFORE_DUMP && line.column === 0;
      if (mayStartDump && isFirstDumpRow(line.text.slice(from))) {
        list.end();
        decoder = new HexDumpDecoder(output);
      }
      return decoder.read(line, from, limit);
    },
    endLine: (line) => decoder.endLine(line),
    end: () => decoder.end?.(),
  };
}
