import { applyEdits, type Diagnostic } from '../../model/diagnostic.ts';
import { isJsonObject, type JsonObject, stringifyJson, valueAt } from '../../model/json.ts';
import { warning } from '../common/remarks.ts';
import { isSecret } from '../common/secrets.ts';
import type { PipelineBlock } from './pipeline-parser.ts';

/** The blocks' text with a placeholder for each secret. */
export function blocksWithoutSecrets(
  text: string,
  blocks: readonly PipelineBlock[],
  diagnostics: Diagnostic[],
): string | undefined {
  if (!blocks[0]) return undefined;
  const secrets = blocks
    .flatMap(({ strings }) => strings)
    .filter(({ name, from, to }) => isSecret(name, text.slice(from, to)));
  const edits = secrets.map(({ name, from, to }, at) => ({ from, to, insert: `\${$.config.${name}_${at + 1}}` }));
  if (secrets.length > 0) {
    const names = [...new Set(secrets.map(({ name }) => name))].join(', ');
    diagnostics.push(
      warning('secret', `${names}: not kept. The pipeline takes secrets from the flow's config instead.`),
    );
  }
  return applyEdits(text, edits).slice(blocks[0].from).trim().replaceAll('\r\n', '\n');
}

/** Takes them out of the trigger, which has no placeholders, and says which. */
export function removeSecretHeaders(trigger: JsonObject): Diagnostic[] {
  const headers = valueAt(trigger, ['action', 'amqp_static_headers']);
  if (!isJsonObject(headers)) return [];
  const names = [...headers].flatMap(([name, value]) =>
    isSecret(name, typeof value === 'string' ? value : stringifyJson(value)) ? [name] : [],
  );
  if (names.length === 0) return [];
  for (const name of names) headers.delete(name);
  const message = `${names.join(', ')} in amqp_static_headers: not kept, since a project holds no secrets. Add it to the exported trigger before you install it.`;
  return [warning('secret', message)];
}
