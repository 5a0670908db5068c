import type { Json } from '../../../model/json.ts';
import { tryParseJson } from '../../../model/json-parser.ts';
import { type Entries, type Entry, functionEntry } from '../../common/assist/entry.ts';
import { sampleEntry } from '../../common/assist/sample.ts';
import { QUICKJS_GLOBALS } from '../checks/names.ts';

const VIEW_TYPES = ['Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64', 'BigInt64', 'BigUint64'];

/** The members of each type, as signatures between semicolons. A result or a property names its type. */
const TYPES: Readonly<Record<string, string>> = {
  string: `length: number; at(index): string; charAt(index): string; charCodeAt(index): number; endsWith(text): boolean;
    includes(text): boolean; indexOf(text, from?): number; lastIndexOf(text): number; match(pattern): string[];
    padEnd(length, fill?): string; padStart(length, fill?): string; repeat(count): string;
    replace(pattern, replacement): string; replaceAll(pattern, replacement): string; slice(start, end?): string;
    split(separator, limit?): string[]; startsWith(text): boolean; substring(start, end?): string;
    toLowerCase(): string; toUpperCase(): string; trim(): string; trimEnd(): string; trimStart(): string`,
  number: 'toFixed(digits): string; toPrecision(digits): string; toString(radix?): string',
  Array: `length: number; at(index); concat(...arrays): Array; every(test): boolean; filter(test): Array; find(test);
    findIndex(test): number; flatMap(change): Array; forEach(action); includes(item): boolean; indexOf(item): number;
    join(separator?): string; map(change): Array; pop(); push(...items): number; reduce(combine, initial?);
    reverse(): Array; shift(); slice(start, end?): Array; some(test): boolean; sort(compare?): Array;
    splice(start, count, ...items): Array; unshift(...items): number`,
  Uint8Array: `buffer: ArrayBuffer; length: number; set(bytes, offset?); slice(start, end?): Uint8Array;
    subarray(start, end?): Uint8Array`,
  DataView: `buffer: ArrayBuffer; byteLength: number; getInt8(offset): number; getUint8(offset): number;
    setInt8(offset, value); setUint8(offset, value);
    ${VIEW_TYPES.map((type) => `get${type}(offset, littleEndian?): ${type.startsWith('Big') ? 'bigint' : 'number'}`).join(';')};
    ${VIEW_TYPES.map((type) => `set${type}(offset, value, littleEndian?)`).join(';')}`,
  Date: `getTime(): number; getUTCDate(): number; getUTCDay(): number; getUTCFullYear(): number; getUTCHours(): number;
    getUTCMilliseconds(): number; getUTCMinutes(): number; getUTCMonth(): number; getUTCSeconds(): number;
    toISOString(): string`,
  RegExp: 'exec(text): string[]; test(text): boolean',
  Map: 'size: number; clear(); delete(key): boolean; forEach(action); get(key); has(key): boolean; set(key, value): Map',
};

const STATIC_MEMBERS: Readonly<Record<string, string>> = {
  Array: 'from(items, change?): Array; isArray(value): boolean',
  BigInt: 'asIntN(bits, value): bigint; asUintN(bits, value): bigint',
  Date: `now(): number; parse(text): number;
    UTC(year, monthFromZero, day?, hours?, minutes?, seconds?, milliseconds?): number`,
  Math: `E: number; PI: number; atan2(y, x): number; hypot(...values): number; imul(a, b): number;
    max(...values): number; min(...values): number; pow(base, exponent): number; random(): number;
    ${'abs acos asin atan ceil cos exp floor fround log log10 log2 round sign sin sqrt tan trunc'.replace(/\w+/g, '$&(x): number;')}`,
  Number: 'MAX_SAFE_INTEGER: number; isFinite(value): boolean; isInteger(value): boolean; isNaN(value): boolean',
  Object: `assign(target, ...sources); entries(object): Array; fromEntries(pairs); hasOwn(object, key): boolean;
    keys(object): string[]; values(object): Array`,
  String: 'fromCharCode(...codes): string; fromCodePoint(...codes): string',
  Uint8Array: 'from(bytes): Uint8Array',
};

const FUNCTIONS = `BigInt(value): bigint; DataView(buffer, offset?, length?): DataView; Date(time?): Date; Error(message);
  Map(pairs?): Map; Number(value): number; RegExp(pattern, flags?): RegExp; String(value): string;
  Uint8Array(bytesOrLength): Uint8Array; isFinite(value): boolean; isNaN(value): boolean; parseFloat(text): number;
  parseInt(text, radix?): number`;

export function valueOfType(type: string | undefined): Entry {
  const itemType = type?.endsWith('[]') ? type.slice(0, -2) : undefined;
  return {
    kind: 'field',
    detail: type,
    members: () => readMembers(TYPES[itemType ? 'Array' : (type ?? '')]),
    item: () => valueOfType(itemType),
  };
}

export function typedFunction(signature: string, documentation?: string): Entry {
  return { ...functionEntry(signature, documentation), result: () => valueOfType(signature.split('): ')[1]) };
}

function readMembers(signatures = ''): Entries {
  return new Map(
    Array.from(signatures.matchAll(/(\w+)(?:: (\w+)|[^;]*)/g), ([signature, name = '', type]) => [
      name,
      type ? { ...valueOfType(type), kind: 'constant' } : typedFunction(signature),
    ]),
  );
}

/** What JavaScript adds to a value of the sample. */
export function methodsOf(value: Json): Entries | undefined {
  return valueOfType(Array.isArray(value) ? 'Array' : typeof value).members?.();
}

const JSON_MEMBERS: Entries = new Map([
  ['stringify', typedFunction('stringify(value, replacer?, indent?): string')],
  [
    'parse',
    {
      ...functionEntry('parse(text)'),
      result(argument): Entry | undefined {
        const text = (argument?.held?.() ?? argument)?.sample;
        const parsed = typeof text === 'string' ? tryParseJson(text) : undefined;
        return parsed === undefined ? undefined : sampleEntry(parsed, methodsOf);
      },
    },
  ],
]);

const functions = readMembers(FUNCTIONS);

export const BUILT_INS: Entries = new Map(
  QUICKJS_GLOBALS.map((name) => [
    name,
    {
      kind: 'module',
      ...functions.get(name),
      members: () => (name === 'JSON' ? JSON_MEMBERS : readMembers(STATIC_MEMBERS[name])),
    },
  ]),
);
