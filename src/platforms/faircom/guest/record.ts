import { expose } from '../../../sandbox/guest/bridge.ts';

type Row = Record<string, unknown>;
interface Globals {
  record: Row;
  /** The host puts each step's code here, as a function. */
  __steps: (() => void)[];
}

const { parse, stringify } = JSON;
const { keys } = Object;
const globals = globalThis as unknown as Globals;
globals.__steps = [];

function findNonFinite(value: unknown): boolean {
  if (typeof value === 'number') return !Number.isFinite(value);
  return typeof value === 'object' && value !== null && Object.values(value).some(findNonFinite);
}

/**
 * Takes a step's number, a space and the row. Gives the fields that the step changed, so that the
 * others keep their exact values, and the names of those that hold NaN or Infinity.
 */
expose('transform', (text) => {
  const space = text.indexOf(' ');
  const record: Row = parse(text.slice(space + 1));
  const before = new Map<string, unknown>();
  for (const name of keys(record)) {
    const value = record[name];
    before.set(name, typeof value === 'object' && value !== null ? [stringify(value)] : value);
  }
  globals.record = record;
  globals.__steps[Number(text.slice(0, space))]?.();

  const after = globals.record;
  const changed: string[] = [];
  const nonFinite: string[] = [];
  for (const name of new Set([...before.keys(), ...keys(after)])) {
    const [old, value] = [before.get(name), after[name]];
    if (old === value) continue;
    const json = stringify(value) ?? 'null';
    if (json.includes('null') && findNonFinite(value)) nonFinite.push(name);
    if (!Array.isArray(old) || old[0] !== json) changed.push(`${stringify(name)}:${json}`);
  }
  return `[{${changed.join(',')}},${stringify(nonFinite)}]`;
});
