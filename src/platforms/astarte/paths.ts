import { MOST_REMEMBERED } from '../common/fields.ts';

const MOST_SEGMENTS = 64;
const LONGEST_PATH = 256;
/** Leaves room for the suffixes that tell clashing paths apart. */
const LONGEST_PROPOSAL = 220;
const PATH = /^(?:\/[a-z_]\w*){1,64}$/i;

export const PATH_RULE = `A path has up to ${MOST_SEGMENTS} parts and ${LONGEST_PATH} characters. Each part starts with "/" and has only ASCII letters, digits and "_", and no digit first.`;

export function isPath(path: string): boolean {
  return path.length <= LONGEST_PATH && PATH.test(path);
}

function toSegment(key: string): string {
  const segment = key
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    // Other scripts are spelt by code point, so that two such keys stay apart whichever comes first.
    .replace(/\W/gu, (sign) => (/[\p{L}\p{N}]/u.test(sign) ? `u${sign.codePointAt(0)?.toString(16)}` : '_'));
  return /^[a-z_]/i.test(segment) ? segment : `_${segment}`;
}

function toSegments(field: readonly string[]): string[] {
  const segments = field.map(toSegment);
  const fits = segments.length <= MOST_SEGMENTS && segments.join('/').length <= LONGEST_PROPOSAL;
  return fits ? segments : [segments.join('_').slice(0, LONGEST_PROPOSAL)];
}

/** Whether the field's keys can be a path just as they are. */
export function spellsPath(field: readonly string[], path = `/${field.join('/')}`): boolean {
  return path === `/${field.join('/')}` && isPath(path) && !field.some((key) => key.includes('/'));
}

/** The paths of one interface. They must differ in more than letter case, and none may begin another. */
export class PathSet {
  private readonly leaves = new Set<string>();
  private readonly branches = new Set<string>();
  private readonly lastSuffixes = new Map<string, number>();

  /** False if the path clashes with one that is already there. */
  add(path: string): boolean {
    const leaf = path.toLowerCase();
    const branches = [...leaf.matchAll(/(?!^)\//g)].map(({ index }) => leaf.slice(0, index));
    if (this.leaves.has(leaf) || this.branches.has(leaf) || branches.some((branch) => this.leaves.has(branch))) {
      return false;
    }
    if (this.leaves.size < MOST_REMEMBERED) {
      this.leaves.add(leaf);
      for (const branch of branches) this.branches.add(branch);
    }
    return true;
  }

  /** Adds the free path that is closest to the field's own keys. */
  propose(field: readonly string[]): string {
    const segments = toSegments(field);
    const nested = `/${segments.join('/')}`;
    if (this.add(nested)) return nested;

    const flat = `/${segments.join('_')}`;
    let suffix = this.lastSuffixes.get(flat) ?? 1;
    let path = flat;
    while (!this.add(path)) path = `${flat}_${++suffix}`;
    if (this.leaves.size < MOST_REMEMBERED) this.lastSuffixes.set(flat, suffix);
    return path;
  }
}
