import { InputError } from '../../model/diagnostic.ts';
import { isJsonObject, type Json, type JsonObject, stringMember, valueAt } from '../../model/json.ts';
import { parseJson } from '../../model/json-parser.ts';

export type PartKind = 'code' | 'table' | 'tag' | 'thing' | 'input' | 'output' | 'topic';

/** The parameters of one request, or one item of a `describe…` reply. */
export interface Definition {
  kind: PartKind;
  name: string;
  params: JsonObject;
}

/** A kind, the end of its actions' names, and the key of its own name. The first whose key an item has is its kind. */
const KINDS: [PartKind, RegExp, string][] = [
  ['code', /codepackage$/, 'codeName'],
  ['input', /input$/, 'inputName'],
  ['output', /output$/, 'outputName'],
  ['tag', /tag$/, 'tagName'],
  ['topic', /topic$/, 'topic'],
  ['thing', /thing$/, 'thingName'],
  ['table', /integrationtable$/, 'tableName'],
];

const MENTION = /"(codeName|inputName|outputName|tagName|thingName|tableName|configureTopic|transformSteps)"/;

/** Undefined when the text is not FairCom's. `skipped` names the actions that define nothing. */
export function readDefinitions(text: string): { definitions: Definition[]; skipped: string[] } | undefined {
  const source = text.trim();
  if (!MENTION.test(source) || !/"(action|result)"/.test(source)) return undefined;
  const definitions: Definition[] = [];
  const skipped: string[] = [];
  for (const [at, message] of objectsIn(parseJson(source)).entries()) {
    for (const params of objectsIn(valueAt(message, ['result', 'data']))) {
      const [kind, , key] = KINDS.find(([, , nameKey]) => stringMember(params, nameKey)) ?? [];
      if (kind && key) definitions.push({ kind, name: stringMember(params, key) ?? '', params });
    }
    const action = stringMember(message, 'action');
    if (!action) continue;
    const subject = /^(?:create|alter|configure)(.*)/.exec(action.toLowerCase())?.[1] ?? '';
    const [kind, , key] = KINDS.find(([, pattern]) => pattern.test(subject)) ?? [];
    const params = message.get('params');
    const name = key && isJsonObject(params) && stringMember(params, key);
    if (!kind) skipped.push(action);
    else if (name) definitions.push({ kind, name, params });
    else throw new InputError(`Request ${at + 1}, ${action}, has no params.${key}.`);
  }
  return definitions.length > 0 || skipped.length > 0 ? { definitions, skipped } : undefined;
}

export function objectsIn(value: Json | undefined): JsonObject[] {
  return [value].flat().filter(isJsonObject);
}
