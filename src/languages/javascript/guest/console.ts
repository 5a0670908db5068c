import { callHost } from '../../../sandbox/guest/bridge.ts';

const MOST_DEPTH = 5;
const MOST_ITEMS = 100;

/** Unlike JSON, this shows NaN, undefined and cycles. */
function inspect(value: unknown, depth: number): string {
  if (typeof value === 'string') return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === 'function') return `[function ${value.name}]`;
  if (value instanceof Date && !Number.isNaN(+value)) return value.toISOString();
  if (typeof value !== 'object' || value === null || value instanceof Error || value instanceof Date)
    return String(value);
  if (depth >= MOST_DEPTH) return '…';

  const isList = Symbol.iterator in value;
  const members = isList ? Array.from(value as Iterable<unknown>) : Object.entries(value);
  const shown = members.slice(0, MOST_ITEMS).map((member) => {
    if (isList) return inspect(member, depth + 1);
    const [key, item] = member as [string, unknown];
    return `${key}: ${inspect(item, depth + 1)}`;
  });
  if (members.length > MOST_ITEMS) shown.push(`… ${members.length - MOST_ITEMS} more`);
  return isList ? `[${shown.join(', ')}]` : `{${shown.join(', ')}}`;
}

function log(...values: unknown[]): void {
  callHost('log', values.map((value) => inspect(value, 0)).join(' '));
}

export const scriptConsole = { log, info: log, debug: log, warn: log, error: log };
