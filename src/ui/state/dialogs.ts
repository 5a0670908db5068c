import type { ReactNode } from 'react';
import { create } from 'zustand';

/** The dialog that is open. A menu's own content is gone once an item is chosen, so it cannot hold one. */
export const useDialog = create<{ dialog: ReactNode }>(() => ({ dialog: null }));

export function openDialog(dialog: ReactNode): void {
  useDialog.setState({ dialog });
}

export function closeDialog(): void {
  openDialog(null);
}
