import { newId, type Project, type Translator } from './schema.ts';

type Members = Record<string, unknown>;

function same(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

function isMembers(value: unknown): value is Members {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Settings are merged this deep. Below it lie choices such as a framing rule, whose parts belong together. */
const MERGE_DEPTH = 2;

function mergeValue<T>(base: T, mine: T, theirs: T, onConflict: () => void, depth = 0): T {
  if (same(base, theirs) || same(mine, theirs)) return mine;
  if (same(base, mine)) return theirs;
  if (depth < MERGE_DEPTH && isMembers(base) && isMembers(mine) && isMembers(theirs)) {
    const keys = Object.keys({ ...mine, ...theirs });
    return Object.fromEntries(
      keys.map((key) => [key, mergeValue(base[key], mine[key], theirs[key], onConflict, depth + 1)]),
    ) as T;
  }
  onConflict();
  return mine;
}

function mergeTranslator(base?: Translator, mine?: Translator, theirs?: Translator): Translator[] {
  if (!mine || !theirs) {
    // Deleted on one side, or new on the other. An edit outweighs a deletion.
    const survivor = mine ?? theirs;
    return survivor && !same(survivor, base) ? [survivor] : [];
  }
  let conflict = false;
  const merged = mergeValue(base, mine, theirs, () => {
    conflict = true;
  }) as Translator;
  return conflict ? [merged, { ...theirs, id: newId(), name: `${theirs.name} (other tab)` }] : [merged];
}

/** Joins what two tabs did to one project. Where both changed the same thing in a translator, both versions are kept. */
export function mergeProjects(base: Project, mine: Project, theirs: Project): Project {
  const keepMine = (): void => {};
  const ids = new Set([...mine.translators, ...theirs.translators].map(({ id }) => id));
  const versionsOf = (id: string): (Translator | undefined)[] =>
    [base, mine, theirs].map(({ translators }) => translators.find((translator) => translator.id === id));

  let addedDevices: Project['devices'] = [];
  const devices = mergeValue(base.devices, mine.devices, theirs.devices, () => {
    const known = [...base.devices, ...mine.devices];
    addedDevices = theirs.devices.filter((device) => !known.some((other) => same(device, other)));
  });
  return {
    name: mergeValue(base.name, mine.name, theirs.name, keepMine),
    gateway: mergeValue(base.gateway, mine.gateway, theirs.gateway, keepMine),
    devices: addedDevices.length > 0 ? [...devices, ...addedDevices] : devices,
    translators: [...ids].flatMap((id) => mergeTranslator(...versionsOf(id))),
  };
}
