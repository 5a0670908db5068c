import { spacedHex } from '../../capture/describe.ts';
import { decodeText } from '../../model/text.ts';

const NAMED_CONTROLS: Record<string, string> = { '\r': '\\r', '\n': '\\n', '\t': '\\t' };

export function showControls(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    (control) => NAMED_CONTROLS[control] ?? `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/** As text if that is what the bytes mostly are, else as hex. */
export function summarizeBytes(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  const unprintable = text.match(/[^\P{Cc}\t\r\n]|\ufffd/gu)?.length ?? 0;
  return unprintable * 12 > text.length ? spacedHex(bytes) : showControls(text);
}
