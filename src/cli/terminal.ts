import { once } from 'node:events';
import { type Diagnostic, positionAt } from '../model/diagnostic.ts';

export const EXIT = { ok: 0, failed: 1, usage: 2 } as const;

/** Messages quote device data, which must not break the line or steer the terminal. */
export function oneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

export function printError(line: string): void {
  process.stderr.write(`${oneLine(line)}\n`);
}

/** JSON may hold the 8-bit controls as they are, and a config any. The escapes mean the same in JSON. */
function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Waits while the reader is behind, so that output never piles up in memory. */
export async function write(stream: NodeJS.WriteStream, text: string): Promise<void> {
  if (text !== '' && !stream.write(stream.isTTY ? harmless(text) : text)) await once(stream, 'drain');
}

/** `name:3:14: error: message`, as compilers write it. */
export function formatDiagnostic(name: string, source: string, { severity, message, range }: Diagnostic): string {
  const position = range && positionAt(source, range.from);
  return oneLine(`${name}${position ? `:${position.line}:${position.column}` : ''}: ${severity}: ${message}`);
}
