import { toHex } from '../../model/bytes.ts';
import { InputError } from '../../model/diagnostic.ts';
import { describeJson, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import { parseJson } from '../../model/json-parser.ts';
import type { Outcome } from '../../model/language.ts';
import { LIMIT_MESSAGES, LIMITS } from '../../model/limits.ts';
import { decodeText } from '../../model/text.ts';

export interface Command {
  command: JsonObject;
  payload: Json;
}

/** A command translator's frame is the command's JSON. Throws an `InputError`. */
export function readCommand(bytes: Uint8Array): Command {
  const command = parseJson(decodeText(bytes));
  if (!isJsonObject(command)) throw new InputError(`A command is a JSON object, but this is ${describeJson(command)}.`);
  const payload = command.get('payload');
  if (payload === undefined) {
    throw new InputError('The command has no "payload". Write it as {"name": "…", "payload": {…}}.');
  }
  return { command, payload };
}

export function commandOutcome(bytes: Uint8Array): Outcome {
  if (bytes.length > LIMITS.resultBytes) return { status: 'failed', message: LIMIT_MESSAGES.result, limit: 'result' };
  return { status: 'ok', output: JSON.stringify({ hex: toHex(bytes), text: decodeText(bytes) }) };
}
