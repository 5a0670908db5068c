/** A time as Ruby holds it: it remembers its offset, and tells UTC from an offset of zero. */
export interface RubyTime {
  /** Unix milliseconds. */
  time: number;
  /** Minutes east of Greenwich. */
  offset: number | 'UTC';
  /** The text named no zone that Ruby knows, so the offset is the host's. */
  isLocal?: boolean;
}

/** The host's offset in minutes at a moment. */
export type HostZone = (time: number) => number;

export const UTC_HOST: HostZone = () => 0;

const MINUTE = 60_000;
const TIME = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:(?:T|\s+)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(\S+)?)?$/i;
/** Ruby knows only these. It passes over any other name, such as JST, and takes the host's zone. */
const NAMED_ZONES = new Map<string, RubyTime['offset']>([
  ['Z', 'UTC'],
  ['UTC', 'UTC'],
  ['GMT', 0],
  ['UT', 0],
  ...Object.entries({ EST: -300, EDT: -240, CST: -360, CDT: -300, MST: -420, MDT: -360, PST: -480, PDT: -420 }),
]);

function offsetOf(zone: string): RubyTime['offset'] | undefined {
  const [, sign, hours, minutes = 0] = /^([+-])([01]\d|2[0-3])(?::?([0-5]\d))?$/.exec(zone) ?? [];
  if (!sign) return NAMED_ZONES.get(zone.toUpperCase());
  const size = Number(hours) * 60 + Number(minutes);
  // RFC 3339 writes an unknown offset as -00:00, and Ruby takes that for UTC.
  return sign === '+' ? size : -size || 'UTC';
}

/** Undefined for a name that is not a zone's. */
export function hostZone(name: string | undefined): HostZone | undefined {
  if (name === undefined) return UTC_HOST;
  try {
    const format = new Intl.DateTimeFormat('en', { timeZone: name, timeZoneName: 'longOffset' });
    return (time) => Number(offsetOf(/[+-]\d\d:\d\d/.exec(format.format(time))?.[0] ?? '+00')) || 0;
  } catch {
    return undefined;
  }
}

/** `Time.parse` for the forms that start with the year. As in Ruby, 30 February rolls over into March. */
export function parseRubyTime(text: string, host: HostZone): RubyTime | undefined {
  const match = TIME.exec(text.trim());
  if (!match) return undefined;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = match
    .slice(1, 7)
    .map((part) => Number(part ?? 0));
  if (month < 1 || month > 12 || day < 1 || day > 31 || hour > 24 || minute > 60 || second > 60) return undefined;
  const zone = match[8] ?? '';
  const named = offsetOf(zone);
  const isLocal = named === undefined;
  if (isLocal && !/^(?:[A-Z]{3,4})?$/.test(zone)) return undefined;
  // Ruby rolls 24:30 and 10:60 over only while it takes off a written offset.
  if (!Number(named) && (minute > 59 || (hour === 24 && minute + second > 0))) return undefined;
  const millisecond = Number((match[7] ?? '').slice(0, 3).padEnd(3, '0'));
  const clock =
    new Date(0).setUTCFullYear(year, month - 1, day) + (hour * 60 + minute) * MINUTE + second * 1000 + millisecond;
  const offset = named ?? host(clock - host(clock) * MINUTE);
  return { time: offset === 'UTC' ? clock : clock - offset * MINUTE, offset, isLocal };
}

function clockOf({ time, offset }: RubyTime): string {
  return new Date(offset === 'UTC' ? time : time + offset * MINUTE).toISOString().replace(/\.\d+Z$/, '');
}

function formatOffset(offset: number, separator: string): string {
  const pad = (part: number): string => String(part).padStart(2, '0');
  return `${offset < 0 ? '-' : '+'}${pad(Math.trunc(Math.abs(offset) / 60))}${separator}${pad(Math.abs(offset) % 60)}`;
}

/** `Time#to_s`: 2024-03-01 09:30:00 +0900. */
export function formatRubyTime(at: RubyTime): string {
  return `${clockOf(at).replace('T', ' ')} ${at.offset === 'UTC' ? 'UTC' : formatOffset(at.offset, '')}`;
}

/** `Time#iso8601`. `fraction` includes its point. */
export function formatIsoTime(at: RubyTime, fraction = ''): string {
  return clockOf(at) + fraction + (at.offset === 'UTC' ? 'Z' : formatOffset(at.offset, ':'));
}

/** The fraction of a second in a time's text, with its point. Empty if it is zero. */
export function fractionOf(text: string): string {
  return /[.,]\d*[1-9]/.exec(text)?.[0].replace(',', '.') ?? '';
}

/** An RFC 3339 time as EverySense writes `at`, with any fraction kept. */
export function toAt(timeText: string): string {
  const zone = timeText.endsWith('Z') ? 'UTC' : timeText.slice(-6).replace(':', '');
  return `${timeText.slice(0, 10)} ${timeText.slice(11, 19)}${fractionOf(timeText)} ${zone}`;
}
