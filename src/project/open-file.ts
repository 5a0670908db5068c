import { describePlace, InputError } from '../model/diagnostic.ts';
import { isJsonObject } from '../model/json.ts';
import { parseJson } from '../model/json-parser.ts';
import { LIMIT_MESSAGES, LIMITS } from '../model/limits.ts';
import { countOf } from '../model/text.ts';
import type { TranslatorType } from '../model/translator.ts';
import { importTranslators } from '../platforms/edgeiq/translator-json.ts';
import { PROJECT_FORMAT, readProjectFile } from './file.ts';
import { createTranslator, type Project, type Translator } from './schema.ts';

export type OpenedFile =
  { kind: 'project'; project: Project } | { kind: 'translators'; translators: Translator[]; refused: string[] };

const SCRIPT_TYPES: Record<string, TranslatorType> = { ank: 'anko', js: 'javascript', tmpl: 'template' };

/** A script a little over the limit opens, so that it can be trimmed. */
const MOST_SCRIPT_LENGTH = 4 * LIMITS.scriptBytes;
/** Each takes about a hundred bytes once it is read, so a large file of device data would use up the memory. */
const MOST_JSON_VALUES = 2_000_000;

function refuseBulkData(json: string): void {
  if (json.length <= MOST_JSON_VALUES) return;
  let [values, inString] = [0, false];
  for (let at = 0; at < json.length; at++) {
    const sign = json[at];
    if (sign === '"') inString = !inString;
    else if (sign === '\\') at++;
    else if (sign === ',' && !inString && ++values >= MOST_JSON_VALUES) {
      throw new InputError(
        `It is over the limit of ${countOf(MOST_JSON_VALUES, 'JSON value')} for a project or translators. If it is device data, give it as the input.`,
      );
    }
  }
}

function isNormalizationScript(source: string): boolean {
  const definesTranslate = /\bfunction\s+translate\b|\btranslate\s*=/.test(source);
  return !definesTranslate && /\bfunctions\s*=/.test(source) && /\bnormalize\b/.test(source);
}

/** Damage outside a comment would reach the reports. Vendors' comments are often in a local encoding, and do no harm. */
function refuseOtherEncodings(source: string): void {
  const code = source.replace(/\/\*[\s\S]*?(?:\*\/|$)|(?:\/\/|#).*/g, (comment) => comment.replace(/./g, ' '));
  const damage = code.indexOf('\ufffd');
  if (damage !== -1)
    throw new InputError(`It is not UTF-8 text at ${describePlace(source, damage)}. Save it as UTF-8.`);
}

/** Reads a project, EdgeIQ translator JSON, or a bare script that its extension names. Throws an `InputError`. */
export function openFile(fileName: string, text: string): OpenedFile {
  const [, name = '', extension = ''] = /([^\\/]*)\.(ank|js|tmpl)$/i.exec(fileName) ?? [];
  const scriptType = SCRIPT_TYPES[extension.toLowerCase()];
  if (scriptType) {
    if (text.length > MOST_SCRIPT_LENGTH) throw new InputError(LIMIT_MESSAGES.script);
    const type = scriptType === 'javascript' && isNormalizationScript(text) ? 'normalization' : scriptType;
    // anko would take a file whose lines end in CR alone for one line.
    const source = text.includes('\n') ? text : text.replaceAll('\r', '\n');
    refuseOtherEncodings(source);
    return { kind: 'translators', translators: [createTranslator({ name, type, source })], refused: [] };
  }

  const start =
    text
      .trimStart()
      .slice(0, 20)
      .split(/[\r\n]/)[0] ?? '';
  if (!/^[[{]/.test(start)) {
    refuseOtherEncodings(start);
    const found = start === '' ? 'this is empty' : `this starts with ${JSON.stringify(start)}`;
    throw new InputError(
      `A project or translator JSON starts with { or [, but ${found}. A bare script must be named .ank, .js or .tmpl.`,
    );
  }
  refuseBulkData(text);
  const json = parseJson(text);
  if (isJsonObject(json) && json.get('format') === PROJECT_FORMAT)
    return { kind: 'project', project: readProjectFile(text) };
  const { translators, refused } = importTranslators(json);
  return { kind: 'translators', translators: translators.map((translator) => createTranslator(translator)), refused };
}
