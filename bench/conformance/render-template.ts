import { encodeData } from '../../src/languages/template/data.ts';
import { loadTemplate } from '../../src/languages/template/program.ts';
import { parseJson } from '../../src/model/json-parser.ts';
import { LoadError } from '../../src/model/language.ts';
import { byteStringToText } from '../../src/model/text.ts';

/** Renders a template on JSON data, through the product's compiler and sandbox. */
export async function renderTemplate(source: string, data: string): Promise<{ output: string } | { error: string }> {
  const text = encodeData(parseJson(data));
  try {
    const program = await loadTemplate(source, 'inbound', (sandbox) => ({ time }) => ({
      status: 'ok',
      output: byteStringToText(sandbox.entry('renderData')({ time, text })),
    }));
    const outcome = program.run({ kind: 'message', time: 0, bytes: new Uint8Array() });
    program.close();
    return outcome.status === 'ok' ? { output: outcome.output } : { error: outcome.message };
  } catch (error) {
    if (error instanceof LoadError) return { error: error.message };
    throw error;
  }
}
