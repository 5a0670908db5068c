import { LIMIT_MESSAGES, LIMITS } from '../../model/limits.ts';
import { byteStringToText } from '../../model/text.ts';
import { hexPair } from '../hex-digits.ts';
import { NO_BREAK_SPACE } from './hex-list.ts';
import type { Decoder, Line } from './lines.ts';
import type { Output } from './output.ts';

const MAX_ROW_LENGTH = 4096;
const OFFSET = /^\s*(?:0x)?([0-9a-f]{4,16}|[0-9a-f]{2,3}(?=:\s))h?(?::\s*|\s+|$)/i;
/** Plain hex can start with a long group too, so an offset with no colon needs more to show for itself. */
const FIRST_ROWS = [
  /^\s*(?:0x)?[0-9a-f]{4,16}h?:\s+[0-9a-f]{2}/i, // xxd, tcpdump
  /^\s*(?:0x)?0{2,3}:\s+[0-9a-f]{2} [0-9a-f]{2}/i, // i2cdump, lspci
  /^\s*[0-9a-f]{4,16}\s+[0-9a-f]{2}\s.*\|.*\|\s*$/i, // hexdump -C
  /^\s*0[0-9a-f]{2,14}0(?:\s{2,}|\t)[0-9a-f]{2}(?:\s|$)/i, // Wireshark
  /^\s*0{4,8}(?: [0-9a-f]{2}){16}(?:\s{2}|\s*$)/i, // text2pcap
  /^0{6,7}(?: [0-9a-f]{2})+\s*(?:>.*<)?$/i, // od
  /^0{7} [0-9a-f]{4}/i, // hexdump without -C, to be refused by name
];
/** `od` and plain `hexdump` write offsets of this length. Of the two, only `od` can be read, and it counts in octal. */
const OCTAL_OFFSET_DIGITS = 7;
const GROUP = /(?:[0-9a-f]{2})+(?=[\s-]|$)/iy;
const GAP = /-|\s*/y;

const withPlainSpaces = (text: string): string => text.replaceAll(NO_BREAK_SPACE, ' ');

export function isFirstDumpRow(text: string): boolean {
  return text.length <= MAX_ROW_LENGTH && FIRST_ROWS.some((pattern) => pattern.test(withPlainSpaces(text)));
}

function lengthAt(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex - at : 0;
}

/** The text column can look like hex, so it is known by showing the row's bytes. An edited byte may differ. */
function isTextColumn(rest: string, row: readonly number[], gap: number, looksLikeHex: boolean): boolean {
  if (/^(?:\|.*\||>.*<)\s*$/.test(rest)) return true;
  const shown = byteStringToText(rest)
    .replace(/\s/g, '')
    .replace(/[^!-~]/g, '.');
  const visible = row.filter((byte) => byte !== 0x20);
  if (Math.abs(shown.length - visible.length) > 1) return false;
  if (gap > 2 || (gap === 2 && !looksLikeHex)) return true;
  return shown === String.fromCharCode(...visible).replace(/[^!-~]/g, '.');
}

/** Rows of an offset, hex and perhaps text. Offsets are often wrong, so they serve only to expand a `*`. */
export class HexDumpDecoder implements Decoder {
  private row: number[] = [];
  private rowOffset = 0;
  private star: Line | undefined;

  constructor(private readonly output: Output) {}

  read(written: Line, from: number, limit: number): number {
    const line = { ...written, text: withPlainSpaces(written.text) };
    const content = line.text.slice(from).trim();
    const offset = OFFSET.exec(line.text.slice(from));
    if (line.text.length > MAX_ROW_LENGTH)
      this.output.fail(line, from, 'this line is too long for a row of a hex dump');
    else if (content === '*') this.star = line;
    else if (offset) this.readRow(line, from + offset[0].length, offset[1] as string);
    else if (content !== '' && !content.startsWith('#')) {
      this.output.fail(line, from, 'this line has no offset, but the hex dump above it has');
    }
    return limit;
  }

  endLine(): void {}

  end(): void {
    if (this.star) this.output.fail(this.star, 0, 'no offset follows the *, so the number of repeats is unknown');
    this.output.endMessage();
  }

  private readRow(line: Line, from: number, offsetDigits: string): void {
    const isOctal = offsetDigits.length === OCTAL_OFFSET_DIGITS && !line.text.slice(0, from).includes(':');
    const offset = Number.parseInt(offsetDigits, isOctal ? 8 : 16);
    if (isOctal && lengthAt(GROUP, line.text, from) > 2) {
      this.output.fail(line, from, 'this dump shows words, whose bytes may be swapped; make it with hexdump -C or xxd');
    }
    if (this.star) this.repeatRow(this.star, offset - this.rowOffset - this.row.length);
    this.star = undefined;
    this.rowOffset = offset;
    this.row = this.readBytes(line, from);
    for (const byte of this.row) this.output.write(byte);
  }

  private repeatRow(star: Line, count: number): void {
    const { row, output } = this;
    if (count > LIMITS.importBytes)
      output.fail(star, 0, `the * stands for too much. ${LIMIT_MESSAGES.import.slice(0, -1)}`);
    else if (!(count > 0 && count % row.length === 0)) {
      output.fail(star, 0, 'the offsets around the * do not differ by whole rows');
    } else for (let at = 0; at < count && !output.hasFailed; at++) output.write(row[at % row.length] as number);
  }

  private readBytes(line: Line, from: number): number[] {
    const { text } = line;
    const row: number[] = [];
    let gap = 0;
    for (let at = from; at < text.length; at += gap) {
      const length = lengthAt(GROUP, text, at);
      if (row.length > 0 && (gap > 1 || length === 0) && isTextColumn(text.slice(at), row, gap, length === 2)) break;
      if (length === 0) {
        this.failInGroup(line, at, row.length > 0 && gap > 1);
        break;
      }
      for (const end = at + length; at < end; at += 2) row.push(hexPair(text, at));
      gap = lengthAt(GAP, text, at);
    }
    return row;
  }

  private failInGroup(line: Line, at: number, mayBeText: boolean): void {
    const digits = lengthAt(/[0-9a-f]*/iy, line.text, at);
    const hint = mayBeText ? ', and the rest of the line does not fit the bytes as a text column' : '';
    if (digits > 0 && /^[\s-]?$/.test(line.text.charAt(at + digits))) {
      this.output.fail(
        line,
        at + digits - 1,
        `the digit "${line.text[at + digits - 1]}" is odd: a byte takes two hex digits`,
      );
    } else this.output.failOnCharacter(line, at + digits, `a hex digit${hint}`);
  }
}
