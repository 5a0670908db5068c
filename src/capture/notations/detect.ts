import { decodeText } from '../../model/text.ts';
import type { Notation } from '../settings.ts';
import { PYTHON_BYTES } from './escaped.ts';
import { isFirstDumpRow } from './hex-dump.ts';
import { DECLARATION } from './hex-list.ts';
import { PUTTY_BANNER, TIME_PREFIX } from './log.ts';

/** How much of the input `detectNotation` looks at. */
export const DETECTION_BYTES = 4096;

const COMMENTS = /\/\*.*?\*\/|(?:^|\s)(?:\/\/|#(?=\s)).*|^#.*/g;
const HEX_TOKEN = /^(?:0x[0-9a-f]{1,2}|(?:0x|\\x)?[0-9a-f]{2})+$/i;
const SLIP = /^(?:0x)?(?:\S\S?|[0-9a-f]{3})$/i;
const ESCAPE = /\\(?:x[0-9a-fA-F]{2}|[rnt0])/;

function holdsForMost(lines: readonly string[], test: (line: string) => boolean): boolean {
  return lines.filter(test).length * 2 >= Math.max(1, lines.length);
}

/** Forgives a slip, so that it is reported as one, and the line is not taken for text. */
function isHexLine(line: string): boolean {
  if (/\d\.\d|["=]/.test(line)) return false;
  const tokens = line.split(/[\s,:;{}[\]-]+/).filter(Boolean);
  // Columns of numbers and names have tokens of every length, so between commas only single bytes count.
  const hasColumns = /[,;]/.test(line) && !/0x/i.test(line);
  const slips = tokens.filter((token) => !HEX_TOKEN.test(token) || (hasColumns && token.length !== 2));
  if (slips.length === 0) return true;
  if (tokens.length === 1) return line.length >= 7 && line.replace(/[0-9a-f]/gi, '').length <= line.length / 12;
  return slips.length <= tokens.length / (hasColumns ? 8 : 3) && slips.every((token) => SLIP.test(token));
}

/** `21`, `12,34` and `12:30:45` are valid hex, but far more likely numbers. */
function isUnlikeDecimal(line: string): boolean {
  return /[a-f]|0x|\\x/i.test(line) || /^\d\d(?: +\d\d)+$/.test(line) || /^0\d(?:\d{4,}| .*)?$/.test(line);
}

function isHex(lines: readonly string[]): boolean {
  if (
    lines.some((line) => line.startsWith('0') && isFirstDumpRow(line)) &&
    holdsForMost(lines, (line) => /^(?:0x)?[0-9a-f]{4}|^\*/i.test(line))
  ) {
    return true;
  }
  const bare = lines.map((line) => line.replace(COMMENTS, '').replace(DECLARATION, '').trim()).filter(Boolean);
  const isArray = lines.some((line) => /\]\s*=\s*\{/.test(line) && DECLARATION.test(line));
  return isArray || (holdsForMost(bare, isHexLine) && bare.some((line) => isHexLine(line) && isUnlikeDecimal(line)));
}

/** A word is valid base64 too, so it takes padding, or the even mix of cases that encoded bytes have. */
function isBase64(lines: readonly string[]): boolean {
  if (!holdsForMost(lines, (line) => /^[\w+/-]{2,}={0,2}$/.test(line) && line.length % 4 !== 1)) return false;
  if (lines.some((line) => /^[\w+/-]+=+$/.test(line) && line.length % 4 === 0)) return true;
  const text = lines.join('');
  const share = (pattern: RegExp): number => (text.match(pattern)?.length ?? 0) / text.length;
  return holdsForMost(lines, (line) => line.length >= 8) && share(/[A-Z]/g) >= 0.25 && share(/[a-z]/g) >= 0.1;
}

/** The escapes in a JSON message belong to the message. */
function isEscapedLine(line: string): boolean {
  return PYTHON_BYTES.test(line) || (ESCAPE.test(line) && !/^[{[].*[}\]]$/.test(line) && !/[A-Z]:\\/.test(line));
}

/** The likeliest reading of an input that starts with these bytes. In doubt it is raw, which changes nothing. */
export function detectNotation(start: Uint8Array): Notation {
  const sample = start.subarray(0, DETECTION_BYTES);
  const all = decodeText(sample).split(/[\r\n]+/);
  if (sample.length === DETECTION_BYTES && all.length > 2) all.pop();
  const marked = all.filter((line) => line.trim() !== '');
  const isLog =
    marked.some((line) => PUTTY_BANNER.test(line)) || holdsForMost(marked, (line) => TIME_PREFIX.test(line));
  const lines = marked.map((line) => line.replace(PUTTY_BANNER, '').replace(TIME_PREFIX, '').trim()).filter(Boolean);
  const isBinary = sample.some((byte) => byte < 0x09);
  if (!isBinary && isHex(lines)) return 'hex';
  if (isLog) return 'log';
  if (isBinary) return 'raw';
  if (isBase64(lines)) return 'base64';
  return holdsForMost(lines, isEscapedLine) ? 'escaped' : 'raw';
}
