import { describeFraming } from '../capture/describe.ts';
import type { Framing } from '../capture/settings.ts';
import { fromHex } from '../model/bytes.ts';
import type { TranslatorContext } from '../model/context.ts';
import { type Diagnostic, InputError, isError } from '../model/diagnostic.ts';
import type { PlatformExport, PlatformName, Wire } from '../model/platform.ts';
import type { Survey } from '../model/survey.ts';
import type { Translator } from '../project/schema.ts';
import { platformInput } from './converter.ts';
import { loadPlatform } from './platforms.ts';

/** What is known of a translator and its capture at the time of an export. */
export interface ExportBasis {
  translator: Translator;
  context: TranslatorContext;
  survey: Survey;
  /** The translator's own, from analysis and from the run. */
  diagnostics: readonly Diagnostic[];
  commands: string[];
  /** Whether the input came as whole messages, which no handler need cut. */
  arrivesAsMessages: boolean;
}

export const MOST_EXPORTED_COMMANDS = 100;
const LINE_FEED = Uint8Array.of(0x0a);

function cutOf(framing: Framing | null, arrivesAsMessages: boolean): Wire['cut'] {
  if (!framing) return arrivesAsMessages ? { by: 'nothing' } : { by: 'delimiter', bytes: LINE_FEED };
  if (framing.rule === 'whole') return { by: 'nothing' };
  if (framing.rule === 'line') return { by: 'delimiter', bytes: LINE_FEED };
  if (framing.rule === 'fixed') return { by: 'length', length: framing.length };
  if (framing.rule === 'delimiter' && framing.extra === 0 && !framing.keep)
    return { by: 'delimiter', bytes: fromHex(framing.delimiter) };
  return { by: 'other', title: describeFraming(framing) };
}

function wireOf({ translator: { input, serial }, commands, arrivesAsMessages }: ExportBasis): Wire {
  return {
    cut: cutOf(input.framing, arrivesAsMessages),
    hasChecksum: input.checksum !== null,
    baudRate: serial.baudRate,
    lineFormat: `${serial.dataBits}${serial.parity.charAt(0).toUpperCase()}${serial.stopBits}`,
    commands,
  };
}

/** What the Export menu gives. With an error among its diagnostics, it has no files. */
export async function exportTo(name: PlatformName, basis: ExportBasis): Promise<PlatformExport> {
  const blocked = (diagnostics: Diagnostic[]): PlatformExport => ({ files: [], requests: [], diagnostics });
  const errors = basis.diagnostics.filter(isError);
  if (errors.length > 0) return blocked(errors);

  const platform = await loadPlatform(name);
  try {
    const result = platform.export({
      ...platformInput(name, basis.translator, basis.context, basis.survey),
      wire: wireOf(basis),
    });
    return result.diagnostics.some(isError) ? blocked(result.diagnostics) : result;
  } catch (error) {
    if (error instanceof InputError) return blocked([{ severity: 'error', message: error.message }]);
    throw error;
  }
}
