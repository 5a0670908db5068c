import './theme.css';
import { createRoot } from 'react-dom/client';
import { takeToken } from './connector/token.ts';
import { startOfflineSupport } from './offline.ts';
import { startShortcuts } from './palette/shortcuts.ts';
import { App } from './shell/App.tsx';
import { startProjects } from './state/projects.ts';
import { startSession } from './state/session.ts';
import { openSharedLink } from './state/sharing.ts';
import { startTheme } from './state/theme.ts';

async function start(): Promise<void> {
  takeToken();
  const address = location.href;
  startTheme();
  await startProjects();
  await openSharedLink(address);
  addEventListener('hashchange', ({ newURL }) => openSharedLink(newURL));
  startSession();
  startShortcuts();
  createRoot(document.getElementById('root') as HTMLElement).render(<App />);
  startOfflineSupport();
}

void start();
