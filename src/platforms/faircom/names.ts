import type { JsonPath } from '../../model/json.ts';
import { PAYLOAD_FIELD } from './settings.ts';

export const MOST_NAME_BYTES = 64;
export const MOST_TAG_NAME_BYTES = 256;
export const MOST_FIELDS = 2500;

export const DEVICE_KEY = 'device_id';
export const TIME_KEY = 'device_datetime';
/** Names the table in a printed row. It is a reserved word of SQL, so no field needs it. */
export const TABLE_KEY = 'table';
/** Starts the name of each step that exists only because tags are assigned to fields. */
export const AUTOMATIC_STEP = 'tagsToFields';

/** The built-in fields that a step may write. */
export const OPEN_FIELDS = [PAYLOAD_FIELD, 'error', 'log', 'debug', 'metadata'];
/** With those, the ones that the server fills, in any table or in one that a step copies into. */
export const BUILT_IN_FIELDS = [
  ...OPEN_FIELDS,
  'id',
  'change_id',
  'create_ts',
  'source_database',
  'source_schema',
  'source_table',
  'source_id',
  TABLE_KEY,
];

/** Leaves room for the number that tells equal names apart. */
const MOST_PROPOSED_LENGTH = MOST_NAME_BYTES - 6;

/** ASCII letters, digits and underscores, with a letter first. */
export function identifierFrom(words: JsonPath, fallback: string): string {
  const name = words
    .join('_')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/\W+/g, '_')
    .replace(/^_+|_+$/g, '');
  return (/^\d/.test(name) ? `${fallback}_${name}` : name || fallback).slice(0, MOST_PROPOSED_LENGTH);
}

/** Hands out names that differ in more than letter case. */
export class Names {
  private readonly taken: Set<string>;
  private readonly counts = new Map<string, number>();

  constructor(reserved: readonly string[]) {
    this.taken = new Set(reserved.map((name) => name.toLowerCase()));
  }

  has(name: string): boolean {
    return this.taken.has(name.toLowerCase());
  }

  claim(wanted: string): string {
    let name = wanted;
    let count = this.counts.get(wanted) ?? 1;
    while (this.has(name)) name = `${wanted}_${++count}`;
    this.counts.set(wanted, count);
    this.taken.add(name.toLowerCase());
    return name;
  }
}

/** Code packages belong to the database, so a step's carries its table's name. */
export function codeNameOf(table: string, step: string): string {
  return `${table}_${step}`;
}
