import { InputError } from '../../model/diagnostic.ts';
import { describeJson, isJsonObject, type Json, stringifyJson } from '../../model/json.ts';
import type { Language } from '../../model/language.ts';
import { encodeText } from '../../model/text.ts';
import { commandOutcome, readCommand } from '../common/command.ts';
import { hostProgram } from '../common/host-program.ts';

const NEEDS_NO_QUOTES = /^[\w@%+=:,./-]+$/;
/** Unquoted at the start of a line, this would set a variable and run the first argument instead. */
const ASSIGNMENT = /^\w+\+?=/;

/** EdgeIQ does not publish what `shell_cmd` does. Assumed: `command` and each of `args` is one POSIX shell word. */
function commandLine(payload: Json): string {
  const command = isJsonObject(payload) ? payload.get('command') : undefined;
  if (!isJsonObject(payload) || typeof command !== 'string' || command === '') {
    throw new InputError('The payload needs a "command". Write it as {"command": "ls", "args": ["-l"]}.');
  }
  const args = payload.get('args') ?? [];
  if (!Array.isArray(args)) throw new InputError(`"args" must be an array, but it is ${describeJson(args)}.`);
  const program = ASSIGNMENT.test(command) ? inQuotes(command) : shellWord(command, 'command');
  return [program, ...args.map((arg, index) => shellWord(arg, `args[${index}]`))].join(' ');
}

function shellWord(value: Json, place: string): string {
  if (value === null || isJsonObject(value) || Array.isArray(value)) {
    throw new InputError(`${place} must be text, a number or a boolean, but it is ${describeJson(value)}.`);
  }
  const text = typeof value === 'string' ? value : stringifyJson(value);
  if (text.includes('\0')) throw new InputError(`${place} holds a NUL character, which a command line cannot carry.`);
  return NEEDS_NO_QUOTES.test(text) ? text : inQuotes(text);
}

function inQuotes(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** The command line is shown, never run. */
export const shellCommand: Language = {
  analyze: () => [],
  load: async () => hostProgram(({ bytes }) => commandOutcome(encodeText(commandLine(readCommand(bytes).payload)))),
};
