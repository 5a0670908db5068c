import { InputError } from '../../model/diagnostic.ts';
import { LIMIT_MESSAGES, LIMITS } from '../../model/limits.ts';
import { showError, showToast } from './toasts.tsx';

/** The browser may still be reading a large Blob long after the click. */
const URL_LIFE_MS = 60_000;

export function download(name: string, content: Blob | string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    typeof content === 'string' ? new Blob([content], { type: 'application/octet-stream' }) : content,
  );
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFE_MS);
}

/** Resolves with no files if the user cancels. */
export function pickFiles(options: { accept?: string; multiple?: boolean } = {}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file' }, options);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = (): void => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export async function readText(file: File): Promise<string> {
  if (file.size > LIMITS.importBytes) throw new InputError(LIMIT_MESSAGES.import);
  return file.text();
}

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    showToast('Copied.');
  } catch {
    showError('The browser does not let this page write to the clipboard.');
  }
}
