import { create } from 'zustand';
import { setPreferences, type Theme, usePreferences } from './preferences.ts';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function currentTheme(): Theme {
  return usePreferences.getState().theme ?? (systemIsDark.matches ? 'dark' : 'light');
}

export const useTheme = create<Theme>(currentTheme);

export function toggleTheme(): void {
  setPreferences({ theme: currentTheme() === 'dark' ? 'light' : 'dark' });
}

export function startTheme(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = currentTheme();
    useTheme.setState(currentTheme(), true);
  };
  systemIsDark.addEventListener('change', apply);
  usePreferences.subscribe(apply);
  apply();
}
