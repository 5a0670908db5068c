import { fromByteString } from '../../model/bytes.ts';
import type { TranslatorContext } from '../../model/context.ts';
import type { Frame } from '../../model/frame.ts';
import type { Language, Outcome } from '../../model/language.ts';
import { byteStringToText } from '../../model/text.ts';
import { SandboxError } from '../../sandbox/errors.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import { commandOutcome, readCommand } from '../common/command.ts';
import { followListener } from '../common/listener-variables.ts';
import { analyze } from './analyze.ts';
import { encodeData, encodeListener, isPlainJson, readBody } from './data.ts';
import { loadTemplate } from './program.ts';

function connectListener(sandbox: Sandbox, context: TranslatorContext): (frame: Frame) => Outcome {
  const setListener = sandbox.entry('setListener');
  const renderText = sandbox.entry('renderText');
  const renderFrame = ({ time, bytes }: Frame): string => renderText({ time, text: bytes });
  const renderDecoded = sandbox.entry('renderDecoded');
  const variablesOf = followListener(context, (variables, time) =>
    setListener({ time, text: encodeListener(variables) }),
  );

  const render = (frame: Frame): string => {
    const { outputForm } = variablesOf(frame);
    if (outputForm === 'text') return renderFrame(frame);
    try {
      if (outputForm === 'json' && isPlainJson(frame.bytes)) return renderFrame(frame);
    } catch (error) {
      // The host's reader words the fault better, and names its place.
      if (!(error instanceof SandboxError && error.guestName === 'SyntaxError')) throw error;
    }
    return renderDecoded({ time: frame.time, text: encodeData(readBody(frame.bytes), outputForm === 'snmp') });
  };
  return (frame) => ({ status: 'ok', output: byteStringToText(render(frame)) });
}

/** EdgeIQ does not publish a command template's data. Assumed: `.command` and `.payload`, decoded as JSON. */
function connectCommands(sandbox: Sandbox): (frame: Frame) => Outcome {
  const renderData = sandbox.entry('renderData');
  return ({ bytes, time }) => {
    const text = encodeData(new Map(Object.entries(readCommand(bytes))));
    return commandOutcome(fromByteString(renderData({ time, text })));
  };
}

export const template: Language = {
  analyze: (source, context) => analyze(source, 'inbound', context),
  load: (source, context) => loadTemplate(source, 'inbound', (sandbox) => connectListener(sandbox, context)),
};

export const templateCommand: Language = {
  analyze: (source, context) => analyze(source, 'command', context),
  load: (source) => loadTemplate(source, 'command', connectCommands),
};
