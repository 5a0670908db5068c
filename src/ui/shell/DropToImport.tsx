import { type ReactNode, useEffect, useState } from 'react';
import { showError } from '../kit/toasts.tsx';
import { importFiles, importText } from '../state/importing.ts';
import styles from './shell.module.css';

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes('Files') ?? false;
}

/** Imports files dropped on the page, and JSON pasted outside any text field. A pane that takes a drop itself prevents its default. */
export function DropToImport(): ReactNode {
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const dragOver = (event: DragEvent): void => {
      if (!hasFiles(event)) return;
      setOver(!event.defaultPrevented);
      event.preventDefault();
    };
    const drop = (event: DragEvent): void => {
      if (event.defaultPrevented || !hasFiles(event)) return;
      event.preventDefault();
      void importFiles([...(event.dataTransfer?.files ?? [])]);
    };
    const paste = ({ target, clipboardData }: ClipboardEvent): void => {
      const text = clipboardData?.getData('text/plain').trim() ?? '';
      const isInField = target instanceof Element && target.closest('input, textarea, .monaco-editor, [role=dialog]');
      try {
        if (!isInField && /^[[{]/.test(text)) importText('', text);
      } catch (error) {
        showError(error);
      }
    };
    addEventListener('dragover', dragOver, options);
    addEventListener('dragleave', (event) => event.relatedTarget ?? setOver(false), options);
    addEventListener('drop', () => setOver(false), { ...options, capture: true });
    addEventListener('drop', drop, options);
    addEventListener('paste', paste, options);
    return () => listening.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className={styles.drop}>
      <p>Drop a project, translator JSON or a script to import it. Device data goes on the Bytes pane.</p>
    </div>
  );
}
