import { execSync } from 'node:child_process';
import { launchOptions } from './chromium.ts';

/** On a machine with no Chromium, Playwright downloads its own. It does nothing if that is there already. */
export default function installBrowser(): void {
  if (!launchOptions.executablePath) execSync('npx playwright install chromium', { stdio: 'inherit' });
}
