import { abridgeItems, abridgeText } from '../../common/guest/abridge.ts';

const MOST_DEPTH = 5;
const { stringify } = JSON;
const { getOwnPropertyDescriptor, keys } = Object;

function itemsOf(value: object): ArrayLike<unknown> | undefined {
  if (value instanceof Map || value instanceof Set) return [...value];
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value) ? (value as unknown[]) : undefined;
}

/** About `room` characters. Unlike JSON it shows NaN, undefined and cycles, and calls no getter or iterator. */
export function inspect(value: unknown, room: number, depth = 0): string {
  if (typeof value === 'string') return abridgeText(value, room, stringify);
  if (typeof value === 'function') return `[function ${value.name}]`;
  if (value instanceof Date && !Number.isNaN(+value)) return value.toISOString();
  if (typeof value !== 'object' || value === null || value instanceof Error || value instanceof Date)
    return String(value);
  if (depth >= MOST_DEPTH) return '…';

  const items = itemsOf(value);
  if (items) return `[${abridgeItems(items.length, room, (at, left) => inspect(items[at], left, depth + 1))}]`;
  const names = keys(value);
  const member = (at: number, left: number): string => {
    const name = names[at] as string;
    const property = getOwnPropertyDescriptor(value, name);
    return `${name}: ${property?.get ? '[getter]' : inspect(property?.value, left, depth + 1)}`;
  };
  return `{${abridgeItems(names.length, room, member)}}`;
}
