import type { ClipboardEvent, ReactNode, Ref } from 'react';
import type { Translator } from '../../project/schema.ts';
import { TextArea } from '../kit/fields.tsx';
import { showToast } from '../kit/toasts.tsx';
import { updateInput } from '../state/workspace.ts';
import styles from './bytes.module.css';
import { openInputFile } from './open-input-file.ts';

/** A longer text would slow down every keystroke, and every save of the project. */
const MAX_PASTE_LENGTH = 512 * 1024;

export function PasteSource({ translator, ref }: { translator: Translator; ref: Ref<HTMLTextAreaElement> }): ReactNode {
  function divertLongPaste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text/plain');
    if (text.length <= MAX_PASTE_LENGTH) return;
    event.preventDefault();
    showToast('That is a lot to edit, so it opens as a file.');
    void openInputFile(new File([text], 'pasted.txt'), translator.id);
  }

  return (
    <TextArea
      ref={ref}
      className={styles.paste}
      aria-label="Pasted input"
      placeholder="Text, hex, base64 or a dump"
      wrap="off"
      value={translator.input.text}
      onChange={(text) => updateInput({ text }, translator.id)}
      onPaste={divertLongPaste}
    />
  );
}
