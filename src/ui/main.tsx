import './theme.css';
import { createRoot } from 'react-dom/client';
import { takeToken } from './connector/token.ts';
import { loadLaterParts } from './later/later.tsx';
import { startOfflineSupport } from './offline.ts';
import { startShortcuts } from './palette/shortcuts.ts';
import { App } from './shell/App.tsx';
import { firstResult } from './state/first-result.ts';
import { usePreferences } from './state/preferences.ts';
import { startProjects } from './state/projects.ts';
import { engine, startSession } from './state/session.ts';
import { openSharedLink } from './state/sharing.ts';
import { startTheme } from './state/theme.ts';

async function start(): Promise<void> {
  takeToken();
  const address = location.href;
  startTheme();
  // A first visit spends the network on its result. A later one has every file at hand, and shows all at once.
  const parts = usePreferences.getState().hasVisited ? loadLaterParts() : undefined;
  if (!parts) {
    engine.holdChecksUntil(firstResult);
    void firstResult.then(loadLaterParts);
  }
  await startProjects();
  await openSharedLink(address);
  addEventListener('hashchange', ({ newURL }) => openSharedLink(newURL));
  startSession();
  startShortcuts();
  await parts;
  createRoot(document.getElementById('root') as HTMLElement).render(<App />);
  startOfflineSupport();
}

void start();
