import { fromDocument, type ProjectDocument, toDocument } from './file.ts';
import type { UnsavedWork } from './open-project.ts';
import { newId } from './schema.ts';

const PREFIX = 'translator-studio.unsaved.';

interface Entry {
  id: string;
  document: ProjectDocument;
  base?: { revision: string; document: ProjectDocument };
}

/**
 * A page that is closing cannot wait for IndexedDB, but it can write to localStorage, which also has a
 * quota of its own. Gives a function that drops the entry, or nothing if there was no room for it.
 */
export function writeJournal({ id, project, base }: UnsavedWork): (() => void) | undefined {
  const key = PREFIX + newId();
  const entry: Entry = {
    id,
    document: toDocument(project),
    base: base && { revision: base.revision, document: toDocument(base.project) },
  };
  try {
    localStorage.setItem(key, JSON.stringify(entry));
    return () => localStorage.removeItem(key);
  } catch {
    return undefined;
  }
}

export interface JournalEntry {
  read(): UnsavedWork;
  drop(): void;
}

export function listJournal(): JournalEntry[] {
  const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  return entries.map(([key, text]) => ({
    read: (): UnsavedWork => {
      const { id, document, base }: Entry = JSON.parse(text);
      return {
        id,
        project: fromDocument(document),
        base: base && { revision: base.revision, project: fromDocument(base.document) },
      };
    },
    drop: () => localStorage.removeItem(key),
  }));
}
