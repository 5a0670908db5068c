import type { Completions } from '../../../model/assistant.ts';
import { HELPERS } from '../../common/assist/contract.ts';
import { type Entries, type Entry, functionEntry, type Literal, mapEntries } from '../../common/assist/entry.ts';
import { layoutCompletions, layoutHover } from '../../common/assist/layout.ts';
import { BUILT_INS } from '../builtins.ts';
import { methodsOf, NEWER_MEMBERS, packageAt, TAKES_LAYOUT } from '../checks/library.ts';
import type { Declared } from '../library.ts';
import { PACKAGES } from '../packages/declarations.ts';
import { describeMember } from '../packages/descriptions.ts';
import { parseSignature } from '../signature.ts';

const BUILT_IN_DOCUMENTATION: Record<keyof typeof BUILT_INS, string> = {
  keys: 'The keys of a map, in no fixed order.',
  range: 'The integers from 0 up to, but not including, a bound.',
  typeOf: "The name of a value's Go type.",
  kindOf: 'The kind of a value, such as "int64", "string", "slice", "map" or "nil".',
  defined: 'Whether a global of this name exists.',
  load: 'Runs another script file. The preview does not run it.',
  print: 'Prints to the Console tab.',
  println: 'Prints a line to the Console tab.',
  printf: "Prints to the Console tab, with Go's format verbs.",
  toBool: 'True for a number above 0, and for text such as "true", "yes" or "1".',
  toString: 'Bytes as text, or any other value as it prints.',
  toInt: 'A number without its fraction, or decimal text as a number. Anything else gives 0.',
  toFloat: 'A number or decimal text as a float64. Anything else gives 0.',
  toChar: 'The character with this code, in UTF-8.',
  toRune: 'The code of the first character.',
  toBoolSlice: 'A list as a slice of bools.',
  toStringSlice: 'A list as a slice of strings.',
  toIntSlice: 'A list as a slice of integers.',
  toFloatSlice: 'A list as a slice of floats.',
  toByteSlice: 'The bytes of a text.',
  toRuneSlice: 'The character codes of a text.',
  toDuration: 'A number of nanoseconds as a duration.',
  ...HELPERS,
};

/** What a Go function gives: one value, or several that an assignment splits. */
function resultOf(declared: Declared): Entry | undefined {
  const { results } = parseSignature(declared);
  if (results.length < 2) return results[0] === undefined ? undefined : valueOfType(results[0]);
  return { kind: 'variable', item: (index = 0) => valueOfType(results[index] ?? '') };
}

function declaredEntry(name: string, declared: Declared, documentation: string | undefined): Entry {
  if (!declared.startsWith('func(')) return { ...valueOfType(declared), kind: 'constant', documentation };
  return { ...functionEntry(name + declared.slice('func'.length), documentation), result: () => resultOf(declared) };
}

function membersOf(owner: string, table: Readonly<Record<string, Declared>>): Entries {
  return mapEntries(table, (declared, name) => {
    const qualified = `${owner}.${name}`;
    const sentences = [
      describeMember(owner, name),
      NEWER_MEMBERS.has(qualified) && 'The anko of 2018 does not have it.',
    ];
    const entry = declaredEntry(name, declared, sentences.filter(Boolean).join(' ') || undefined);
    return TAKES_LAYOUT.test(qualified)
      ? { ...entry, completeLiteral: layoutCompletions, hoverLiteral: layoutHover }
      : entry;
  });
}

/** `type` is as `%T` prints it. */
export function valueOfType(type: string): Entry {
  return {
    kind: 'variable',
    detail: type,
    members: () => membersOf(type, type === 'error' ? { Error: 'func() string' } : methodsOf(type)),
    item: () => (type.startsWith('[]') ? valueOfType(type.slice(2)) : undefined),
  };
}

function packageEntry(path: string): Entry | undefined {
  const members = packageAt(path)?.members;
  return members && { kind: 'module', detail: `package ${path}`, members: () => membersOf(path, members) };
}

function completePath({ from, to }: Literal): Completions {
  return { range: { from, to }, items: Object.keys(PACKAGES).map((label) => ({ label, kind: 'module' })) };
}

/** anko's keywords that look like calls, and the functions that every script has. */
export const GLOBALS: Entries = new Map([
  ...mapEntries(BUILT_INS, (declared, name) =>
    declaredEntry(name, declared, BUILT_IN_DOCUMENTATION[name as keyof typeof BUILT_INS]),
  ),
  ['len', declaredEntry('len', 'func(v any) int64', 'The number of bytes in a text, or of items in a list or map.')],
  ['delete', functionEntry('delete(m, key)', 'Removes a key from a map.')],
  ['make', functionEntry('make(type, length, capacity)', 'A new value of a Go type, such as make([]byte, 4).')],
  [
    'import',
    {
      ...functionEntry('import(path string)', 'A Go package, such as import("encoding/json").'),
      result: (path) => packageEntry(String(path?.sample)),
      completeLiteral: completePath,
    },
  ],
]);

export const IMPORT_SNIPPETS = Object.fromEntries(
  Object.keys(PACKAGES).map((path) => [`import ${path}`, `${path.split('/').at(-1)} = import("${path}")`]),
);
