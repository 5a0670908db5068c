import type { Cursor } from '../../src/model/assistant.ts';
import type { TranslatorContext } from '../../src/model/context.ts';
import { DEFAULT_LISTENER } from '../../src/model/listener.ts';
import { encodeText } from '../../src/model/text.ts';
import { testContext } from './fixtures.ts';

/** The cursor stands where the text has a ‸. */
export function cursorIn(marked: string, context = testContext()): Cursor {
  return { source: marked.replace('‸', ''), offset: marked.indexOf('‸'), context };
}

/** An HTTP listener whose selected frame is this value as JSON. */
export function sampleContext(value: unknown): TranslatorContext {
  return testContext({ listener: { ...DEFAULT_LISTENER, kind: 'http' }, sample: encodeText(JSON.stringify(value)) });
}
