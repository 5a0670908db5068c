import type { Diagnostic } from '../../model/diagnostic.ts';
import type { Frame } from '../../model/frame.ts';
import type { Outcome } from '../../model/language.ts';
import { decodeText } from '../../model/text.ts';

/** Every shorter integer is exact in a 64-bit float. */
const LONG_INTEGERS = /(?<![\w.])\d{16,20}(?![\w.])/g;
/** Spelt out and without lookbehind, it lets the engine skip through the text. */
const MANY_DIGITS = new RegExp('\\d'.repeat(16));

/** A gateway's JSON decoders round in the same way, so the result stands and the cause is pointed out. */
export function findRounding(frame: Frame, outcome: Outcome): Diagnostic | undefined {
  const written = outcome.status === 'ok' && MANY_DIGITS.test(outcome.output) && outcome.output.match(LONG_INTEGERS);
  if (!written) return undefined;
  const results = new Set(written);
  const given = new Set(decodeText(frame.bytes).match(LONG_INTEGERS));
  for (const digits of given) {
    const rounded = String(Number(digits));
    if (!results.has(rounded) || given.has(rounded)) continue;
    const message = `${digits} became ${rounded}, since a JSON number is read as a float, which holds only 53 bits. Send it as a string, and keep it one.`;
    return { severity: 'warning', code: 'rounded-integer', message };
  }
  return undefined;
}
