import type { ComponentType, ReactNode } from 'react';
import { create } from 'zustand';
import { showError } from '../kit/toasts.tsx';
import { setPreferences } from '../state/preferences.ts';

// Not `React.lazy`, which loads as soon as it is rendered, and then holds its content back for 300 ms.

type Parts = typeof import('./parts.ts');
type ComponentName = Exclude<keyof Parts, 'DropdownMenu'>;

/** Empty until they have loaded. */
export const useLaterParts = create<Partial<Parts>>(() => ({}));

export async function loadLaterParts(): Promise<void> {
  try {
    useLaterParts.setState({ ...(await import('./parts.ts')) });
    setPreferences({ hasVisited: true });
  } catch (error) {
    showError(error);
  }
}

/** Stands for one of `parts.ts`, and shows nothing until that has loaded. */
export function later<Name extends ComponentName>(name: Name): Parts[Name] {
  // biome-ignore lint/correctness/noComponentHookFactories: it is called at the top of a module, as `lazy` is
  return function Later(props: object): ReactNode {
    const Part = useLaterParts((parts) => parts[name]) as ComponentType | undefined;
    return Part && <Part {...props} />;
  } as Parts[Name];
}
