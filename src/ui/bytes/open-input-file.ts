import { showError, showToast } from '../kit/toasts.tsx';
import { updateInput, useWorkspace } from '../state/workspace.ts';

/** Makes the file the translator's input. The file that it replaces can be had back. */
export async function openInputFile(
  file: File,
  translatorId: string,
  onProgress?: (fraction: number) => void,
): Promise<void> {
  try {
    const { importRecording } = await import('../../capture/recording/files.ts');
    const { id } = await importRecording(file, onProgress);
    const before = useWorkspace
      .getState()
      .project.translators.find((translator) => translator.id === translatorId)?.input;
    updateInput({ source: 'file', recordingId: id, notation: 'auto' }, translatorId);
    if (before?.recordingId === undefined) return;
    const { source, recordingId, notation } = before;
    showToast(`Opened ${file.name} in place of the last file.`, () =>
      updateInput({ source, recordingId, notation }, translatorId),
    );
  } catch (error) {
    showError(error);
  }
}
