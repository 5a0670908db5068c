import type { Fix, Range } from '../../../model/diagnostic.ts';

/** Whether the two differ by at most one added, dropped or changed letter, or by one swap of neighbours. */
function oneSlipApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restMatches = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  return restMatches(1, 1) || restMatches(1, 0) || restMatches(0, 1) || (swapped && restMatches(2, 2));
}

/** Among shorter names nearly everything is one slip from something else. */
const SHORTEST_GUESSED_NAME = 4;

/** The candidate that was probably meant, if there is one. */
export function meantName(name: string, candidates: Iterable<string>): string | undefined {
  const lower = name.toLowerCase();
  const others = [...candidates].filter((candidate) => candidate !== name);
  return (
    others.find((candidate) => candidate.toLowerCase() === lower) ??
    others.find((candidate) => name.length >= SHORTEST_GUESSED_NAME && oneSlipApart(lower, candidate.toLowerCase()))
  );
}

export function spellingFixes(name: string, range: Range, candidates: Iterable<string>): Fix[] {
  const meant = meantName(name, candidates);
  return meant === undefined ? [] : [{ title: `Change to ${meant}`, edits: [{ ...range, insert: meant }] }];
}
