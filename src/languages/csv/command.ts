import { type Diagnostic, InputError } from '../../model/diagnostic.ts';
import { describeJson, isJsonObject, type Json, stringifyJson } from '../../model/json.ts';
import { isDelimiter, quoteField } from './record.ts';
import { CSV_COMMAND_SCHEMA } from './schema.ts';
import { member, optionProblem, validateOptions } from './validate.ts';

export function readCommandOptions(source: string): { delimiter: string; problems: Diagnostic[] } {
  const problems: Diagnostic[] = [];
  const root = validateOptions(source.trim() ? source : '{}', CSV_COMMAND_SCHEMA, problems);
  const node = root && member(root, 'delim');
  if (node?.type === 'string' && !isDelimiter(node.value)) {
    problems.push(optionProblem(node, 'delim must be one character, and neither a quote nor a line end.'));
  }
  return { delimiter: node?.value ?? ',', problems };
}

/**
 * EdgeIQ does not publish what `csv_cmd` writes. Assumed: the payload's values in their order, quoted
 * where Go's CSV writer would, then a line feed.
 */
export function commandRecord(payload: Json, delimiter: string): string {
  if (!isJsonObject(payload) && !Array.isArray(payload)) {
    throw new InputError(`A CSV command's payload is an object or an array, but this is ${describeJson(payload)}.`);
  }
  const fields = [...payload.entries()].map(([key, value]) => {
    if (isJsonObject(value) || Array.isArray(value)) {
      throw new InputError(`The payload's "${key}" is ${describeJson(value)}, which one CSV field cannot hold.`);
    }
    const text = typeof value === 'string' ? value : value === null ? '' : stringifyJson(value);
    return text.includes(delimiter) || /["\r\n]|^\s/.test(text) ? quoteField(text) : text;
  });
  return `${fields.join(delimiter)}\n`;
}
