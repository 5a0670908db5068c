import { parseTimestamp } from '../../model/time.ts';
import type { Decoder, Line } from './lines.ts';
import type { Output } from './output.ts';

const DAY_MS = 86_400_000;
const clockWith = (beforeFraction: string): string =>
  String.raw`(?:(\d{4})[-./](\d\d)[-./](\d\d)[ T])?([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:${beforeFraction}(\d{1,9}))?(Z|[+-]\d\d:\d\d)?`;
const CLOCK = clockWith('[.:,]');
export const PUTTY_BANNER = new RegExp(`^(?:=~)+= PuTTY log ${CLOCK} (?:=~)+=`);
/** Arduino's `12:00:01.250 -> `, PlatformIO's `12:00:01.250 > `, and the `[…] ` of minicom, Tera Term and tio. */
export const TIME_PREFIX = new RegExp(String.raw`^\[?${CLOCK}(?: -?>(?: |$)|\] )`);
/** A time with no mark. It would pass for hex, but bytes are not written first with colons and then without. */
const BARE_TIME = new RegExp(String.raw`^${clockWith(String.raw`(?:\.|,(?=\d{3} ))`)}[ \t,;]+(?=[\w+/][^:]*$)`);

/** Takes a terminal's own additions off the lines that a decoder sees. Their times become arrival times. */
export function withoutTerminalMarks(decoder: Decoder, output: Output, content: 'text' | 'digits'): Decoder {
  let isBanner = false;
  let hasClock = false;

  /** A clock with no date goes on from the last one, over midnight too. With no zone it is UTC. */
  function timeOf(match: RegExpExecArray): number | undefined {
    const [, year, month, day, hour, minute, second, fraction = '', zone = 'Z'] = match;
    const seconds = Number(hour) * 3600 + Number(minute) * 60 + Number(second);
    const sinceMidnight = seconds * 1000 + Number(fraction.padEnd(3, '0').slice(0, 3));
    const midnight = year
      ? parseTimestamp(`${year}-${month}-${day}T00:00:00${zone}`)
      : Math.floor(output.time / DAY_MS) * DAY_MS;
    if (midnight === undefined) return undefined;
    const time = midnight + sinceMidnight;
    return !year && hasClock && time < output.time - DAY_MS / 2 ? time + DAY_MS : time;
  }

  function markLength({ text }: Line): number {
    // Few lines have a mark, and this look is far cheaper than the patterns.
    const pattern = text[0] === '=' ? PUTTY_BANNER : text.includes(':') ? TIME_PREFIX : undefined;
    // In text, a bare time may be the device's own.
    const match = pattern && (pattern.exec(text) ?? (content === 'digits' ? BARE_TIME.exec(text) : null));
    const time = match ? timeOf(match) : undefined;
    if (!match || time === undefined) return 0;
    output.setTime(time);
    hasClock = true;
    isBanner = pattern === PUTTY_BANNER && match[0].length === text.trimEnd().length;
    if (pattern === PUTTY_BANNER) output.gap('A PuTTY log starts here.');
    return match[0].length;
  }

  return {
    read(line, from, limit): number {
      isBanner = false;
      const start = line.column === 0 ? markLength(line) : from;
      return isBanner ? limit : decoder.read(line, start, limit);
    },
    endLine(line): void {
      if (!isBanner) decoder.endLine(line);
    },
    end: () => decoder.end?.(),
  };
}

/** Passes every byte on, line ends included. */
export function verbatimDecoder(output: Output): Decoder {
  return {
    read(line, from, limit): number {
      output.writeByteString(line.text, from, limit);
      return limit;
    },
    endLine: (line) => output.writeByteString(line.ending ?? ''),
  };
}
