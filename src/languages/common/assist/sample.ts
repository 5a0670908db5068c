import type { TranslatorContext } from '../../../model/context.ts';
import { InputError } from '../../../model/diagnostic.ts';
import { isJsonObject, type Json, type JsonObject, stringifyJson } from '../../../model/json.ts';
import { tryParseJson } from '../../../model/json-parser.ts';
import { countOf, decodeText } from '../../../model/text.ts';
import { readCommand } from '../command.ts';
import { listenerVariables } from '../listener-variables.ts';
import { type Direction, hostVariables } from './contract.ts';
import { type Entries, type Entry, mapEntries } from './entry.ts';

const MOST_SHOWN_LENGTH = 60;
const MOST_FIELDS = 1000;

/** A value in a few words. */
export function describeSample(value: Json): string {
  if (isJsonObject(value)) return `{ ${countOf(value.size, 'field')} }`;
  if (Array.isArray(value)) return `[ ${countOf(value.length, 'item')} ]`;
  const isLong = typeof value === 'string' && value.length > MOST_SHOWN_LENGTH;
  return stringifyJson(isLong ? `${value.slice(0, MOST_SHOWN_LENGTH)}…` : value);
}

/** A value of the sample, and its fields. `methods` gives what the language adds to a string or an array. */
export function sampleEntry(value: Json, methods?: (value: Json) => Entries | undefined): Entry {
  const entry = (member: Json | undefined): Entry | undefined =>
    member === undefined ? undefined : sampleEntry(member, methods);
  return {
    kind: 'field',
    detail: describeSample(value),
    sample: value,
    members: () =>
      isJsonObject(value)
        ? new Map([...value].slice(0, MOST_FIELDS).map(([key, member]) => [key, sampleEntry(member, methods)]))
        : (methods?.(value) ?? new Map()),
    item: (index = 0) => (Array.isArray(value) ? entry(value[index]) : undefined),
  };
}

/** The values that the listener's or the command's variables have for the selected frame, as far as they can be read. */
export function sampleVariables(direction: Direction, context: TranslatorContext): JsonObject {
  const { sample } = context;
  try {
    if (direction === 'command') return new Map(sample && Object.entries(readCommand(sample)));
    const { constants, outputNames, outputForm } = listenerVariables(context);
    const text = sample && decodeText(sample);
    const output = text === undefined || outputForm === 'text' ? text : tryParseJson(text);
    if (output !== undefined) for (const name of outputNames) constants.set(name, output);
    return constants;
  } catch (error) {
    if (error instanceof InputError) return new Map();
    throw error;
  }
}

/** The variables that the host sets, with their values for the selected frame. */
export function hostEntries(
  direction: Direction,
  context: TranslatorContext,
  methods?: (value: Json) => Entries | undefined,
): Entries {
  const values = sampleVariables(direction, context).set('dataSourceId', context.dataSourceId).set('errMsg', '');
  return mapEntries(hostVariables(direction, context), (documentation, name) => {
    const value = values.get(name);
    return { ...(value === undefined ? {} : sampleEntry(value, methods)), kind: 'variable', documentation };
  });
}
