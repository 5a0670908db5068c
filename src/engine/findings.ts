import type { Diagnostic } from '../model/diagnostic.ts';
import type { Outcome } from '../model/language.ts';

/** A problem that running found, counted over all the frames that have it. */
export interface Finding extends Diagnostic {
  count: number;
  firstFrame: number;
}

/** A frame's failure may be the input's fault, so unlike other errors it does not block an export. */
export const FAILED_FRAME = 'failed-frame';
const MOST_FINDINGS = 200;
const VALUES = /"[^"]*"|\b(?:0x)?[\da-f]*\d[\da-f]*\b/gi;

export class Findings {
  private readonly byKind = new Map<string, Finding>();

  get all(): Finding[] {
    return [...this.byKind.values()];
  }

  addOutcome(outcome: Outcome, frame: number): void {
    if (outcome.diagnostics) for (const diagnostic of outcome.diagnostics) this.add(diagnostic, frame);
    if (outcome.status !== 'failed') return;
    this.add({ severity: 'error', code: FAILED_FRAME, message: outcome.message, range: outcome.range }, frame);
  }

  /** True if it is the first of its kind. Messages that differ only in the values they quote are one kind. */
  add(diagnostic: Diagnostic, frame: number): boolean {
    const kind = `${diagnostic.range?.from} ${diagnostic.field} ${diagnostic.message.replace(VALUES, '')}`;
    const known = this.byKind.get(kind);
    if (known) known.count++;
    // An error that blocks export is kept however many other problems there are.
    const matters = diagnostic.severity === 'error' && diagnostic.code !== FAILED_FRAME;
    if (known || this.byKind.size >= (matters ? 2 : 1) * MOST_FINDINGS) return false;
    this.byKind.set(kind, { ...diagnostic, count: 1, firstFrame: frame });
    return true;
  }
}
