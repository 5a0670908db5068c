import { fromHex } from '../../model/bytes.ts';
import type { TranslatorContext } from '../../model/context.ts';
import type { Frame } from '../../model/frame.ts';
import { stringifyJson } from '../../model/json.ts';
import { parseJson } from '../../model/json-parser.ts';
import type { Language, Outcome, Program } from '../../model/language.ts';
import { decodeText, encodeText } from '../../model/text.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import { commandOutcome, readCommand } from '../common/command.ts';
import { followListener } from '../common/listener-variables.ts';
import { readReply } from '../common/reply.ts';
import { mentionedEntries } from './lorawan/entries.ts';
import { type Wrapped, wrapDecoder } from './lorawan/wrap.ts';
import { type JavaScriptContract, loadJavaScript } from './program.ts';
import { COMMAND_FORM, type ListenerSetup } from './protocol.ts';

function connectInbound(sandbox: Sandbox, source: string, context: TranslatorContext): (frame: Frame) => Outcome {
  const translate = sandbox.entry('translate');
  const listen = sandbox.entry('listen');
  let readsOutput = false;
  const variablesOf = followListener(context, ({ constants, outputNames, outputForm }, time) => {
    // Decoding the message costs time, so it is done only for a script that can ask for it.
    const named = outputNames.filter((name) => new RegExp(`\\b${name}\\b`).test(source));
    readsOutput = named.length > 0;
    const outputIsJson = readsOutput && outputForm !== 'text';
    const setup: ListenerSetup = { constants: stringifyJson(constants), outputNames: named, outputIsJson };
    if (readsOutput || constants.size > 0) listen({ time, text: JSON.stringify(setup) });
  });

  return (frame) => {
    const { outputForm } = variablesOf(frame);
    const text = readsOutput ? decodeText(frame.bytes) : undefined;
    // The guest would only say that it is not JSON, and not where.
    if (text !== undefined && outputForm !== 'text') parseJson(text);
    return readReply(translate({ time: frame.time, bytes: frame.bytes, text }));
  };
}

function connectCommand(sandbox: Sandbox): (frame: Frame) => Outcome {
  const translate = sandbox.entry('command');
  return ({ time, bytes }) => {
    const outcome = readReply(translate({ time, text: stringifyJson(readCommand(bytes).command) }));
    if (outcome.status !== 'ok') return outcome;
    const result = outcome.output.slice(1);
    return commandOutcome(outcome.output[0] === COMMAND_FORM.hex ? fromHex(result) : encodeText(result));
  };
}

async function wrapperFor(
  source: string,
  { listener }: TranslatorContext,
): Promise<((script: string) => Promise<Wrapped>) | undefined> {
  const isDecoder =
    mentionedEntries(source).length > 0 && (await import('./lorawan/recognize.ts')).decoderEntry(source);
  return isDecoder ? (script) => wrapDecoder(script, listener.fport) : undefined;
}

/** The parser is loaded only on demand, since a first result needs none. */
export const javascript: Language = {
  analyze: async (source, context) => (await import('./checks/inbound.ts')).checkInbound(source, context),
  async load(source, context): Promise<Program> {
    const connect: JavaScriptContract['connect'] = (sandbox) => connectInbound(sandbox, source, context);
    return loadJavaScript(
      source,
      context,
      { entry: 'translate', edgeiq: true, connect },
      await wrapperFor(source, context),
    );
  },
  deployable: async (source, context) => (await (await wrapperFor(source, context))?.(source))?.text ?? source,
};

export const javascriptCommand: Language = {
  analyze: async (source, context) =>
    (await import('./checks/index.ts')).checkJavaScript(source, context, 'javascript_cmd'),
  load: (source, context) =>
    loadJavaScript(source, context, { entry: 'translate', edgeiq: true, connect: connectCommand }),
};
