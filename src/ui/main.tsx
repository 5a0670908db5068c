import './theme.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App.tsx';
import { startProjects } from './state/projects.ts';
import { startSession } from './state/session.ts';
import { startTheme } from './state/theme.ts';

startTheme();
await startProjects();
startSession();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
