import { Moon, Sun } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { IconButton } from '../kit/Button.tsx';
import { Spacer } from '../kit/layout.tsx';
import { PortIndicator } from '../serial/PortStatus.tsx';
import { toggleTheme, useTheme } from '../state/theme.ts';
import { useWorkspace } from '../state/workspace.ts';
import { ExportMenu } from './ExportMenu.tsx';
import { ProjectMenu } from './ProjectMenu.tsx';
import styles from './shell.module.css';
import { TranslatorMenu } from './TranslatorMenu.tsx';

const PublishButton = lazy(async () => ({ default: (await import('../connector/PublishButton.tsx').catch(() => ({ PublishButton: () => null }))).PublishButton }));
const PushButton = lazy(async () => ({ default: (await import('../push/PushButton.tsx').catch(() => ({ PushButton: () => null }))).PushButton }));
const PaletteButton = lazy(async () => ({ default: (await import('../palette/PaletteButton.tsx').catch(() => ({ PaletteButton: () => null }))).PaletteButton }));

const SAVE_TITLES = { saved: 'Saved', saving: 'Saving…', failed: 'Not saved' };

export function TopBar(): ReactNode {
  const isDark = useTheme() === 'dark';
  const status = useWorkspace(({ save }) => save.status);
  return (
    <header className={styles.bar}>
      <h1>
        <img src="./icon.svg" alt="" width={20} height={20} />
        Translator Studio
      </h1>
      <ProjectMenu />
      <span className={styles.slash} aria-hidden>
        /
      </span>
      <TranslatorMenu />
      <Spacer />
      <PortIndicator />
      <span className={styles.saved} title="Projects are saved in this browser as you type.">
        {SAVE_TITLES[status]}
      </span>
      <Suspense><PaletteButton /><PublishButton /><PushButton /></Suspense>
      <ExportMenu />
      <IconButton
        icon={isDark ? Sun : Moon}
        label={isDark ? 'Use the light theme' : 'Use the dark theme'}
        onClick={toggleTheme}
      />
    </header>
  );
}
