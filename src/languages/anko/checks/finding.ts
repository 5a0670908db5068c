import type { Gateway } from '../../../model/context.ts';
import type { Diagnostic, Fix, Range, TextEdit } from '../../../model/diagnostic.ts';

/** Text to put around a range, or in its place. Unlike plain edits, changes to nested ranges can be combined. */
export interface Change extends Range {
  before?: string;
  instead?: string;
  after?: string;
}

export interface Remedy {
  title: string;
  changes: Change[];
}

/**
 * - `differs`: both generations run it, with different answers.
 * - `newer`: only today's anko runs it.
 * - `fragile`: the anko of 2018 fails on some messages.
 * - `trap`: it runs, but hardly as meant.
 * - Any other kind is an error on every gateway.
 */
type FindingKind = 'differs' | 'newer' | 'fragile' | 'trap' | 'syntax' | 'undefined-name' | 'undefined-member';

export interface Finding {
  kind: FindingKind;
  range: Range;
  message: string;
  remedies: Remedy[];
}

/** The fix for the whole script holds every edit, so only this many problems carry it. */
const MOST_WHOLE_FIXES = 50;

/** Beyond this many, the errors come first and the rest show as these are mended. */
const MOST_PROBLEMS = 500;

const STATE_CURRENT: Fix = { title: "The gateway runs today's anko", gateway: { ankoGeneration: 'current' } };

export function finding(
  kind: FindingKind,
  { from, to }: Range,
  message: string,
  ...remedies: (Remedy | undefined)[]
): Finding {
  return { kind, range: { from, to }, message, remedies: remedies.filter((remedy) => remedy !== undefined) };
}

export function remedy(title: string, ...changes: Change[]): Remedy {
  return { title, changes };
}

export function wrap({ from, to }: Range, before: string, after: string): Change {
  return { from, to, before, after };
}

export function replace({ from, to }: Range, instead: string): Change {
  return { from, to, instead };
}

export function changeTo(range: Range, text: string | undefined): Remedy | undefined {
  return text === undefined ? undefined : remedy(`Change to ${text}`, replace(range, text));
}

export function convert(range: Range, conversion: string): Remedy {
  return remedy(`Wrap in ${conversion}`, wrap(range, `${conversion}(`, ')'));
}

/** At one offset, inner wrappers close first, then outer ones open first, and a replacement comes last. */
export function toEdits(changes: readonly Change[]): TextEdit[] {
  const outerFirst = changes.toSorted((a, b) => a.from - b.from || b.to - a.to);
  return [
    ...outerFirst.toReversed().flatMap(({ to, after }) => (after ? [{ from: to, to, insert: after }] : [])),
    ...outerFirst.flatMap(({ from, before }) => (before ? [{ from, to: from, insert: before }] : [])),
    ...outerFirst.flatMap(({ from, to, instead }) => (instead === undefined ? [] : [{ from, to, insert: instead }])),
  ];
}

function concernsGenerations({ kind }: Finding): boolean {
  return kind === 'differs' || kind === 'newer' || kind === 'fragile';
}

/** Everything that can be mended by wrapping alone, since wrappers cannot get in each other's way. */
function wholeFix(findings: readonly Finding[]): { fix: Fix; mends: Set<Finding> } {
  const onlyWraps = ({ remedies: [first] }: Finding): boolean => first?.changes.every(({ after }) => after) ?? false;
  const mends = findings.filter((found) => found.kind === 'differs' && onlyWraps(found));
  const edits = toEdits(mends.flatMap(({ remedies }) => remedies[0]?.changes ?? []));
  const fix = { title: `Mend all ${mends.length} such differences in the script`, edits };
  return { fix, mends: new Set(mends.length > 1 ? mends.slice(0, MOST_WHOLE_FIXES) : []) };
}

export function toDiagnostics(all: readonly Finding[], { ankoGeneration }: Gateway): Diagnostic[] {
  const findings = ankoGeneration === 'current' ? all.filter((found) => !concernsGenerations(found)) : all;
  const whole = wholeFix(findings);
  const mayBeFine = ({ kind }: Finding): boolean =>
    kind === 'trap' || kind === 'fragile' || (kind === 'newer' && ankoGeneration !== '2018');
  const shown =
    findings.length > MOST_PROBLEMS
      ? findings.toSorted((a, b) => Number(mayBeFine(a)) - Number(mayBeFine(b)))
      : findings;
  // Every return in one try shares its remedy, which has an edit for each of them.
  const converted = new Map<Remedy, Fix>();
  const toFix = (one: Remedy): Fix => {
    const fix = converted.get(one) ?? { title: one.title, edits: toEdits(one.changes) };
    converted.set(one, fix);
    return fix;
  };
  return shown.slice(0, MOST_PROBLEMS).map((found) => {
    const { kind, range, message, remedies } = found;
    const fixes = remedies.map(toFix);
    if (whole.mends.has(found)) fixes.push(whole.fix);
    if (concernsGenerations(found)) fixes.push(STATE_CURRENT);
    const code = concernsGenerations(found) ? 'generation' : kind;
    return { severity: mayBeFine(found) ? 'warning' : 'error', code, message, range, fixes };
  });
}
