import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import open from 'open';

const KEPT_MS = 60_000;

export function openingPage(url: string): string {
  return `<!doctype html><meta http-equiv="refresh" content="0;url=${url}">`;
}

/**
 * Any local user can read a command line, so the browser is not started with the URL and its token. It gets a
 * page that leads there, in a folder that only this user can enter.
 */
export async function openBrowser(url: string): Promise<void> {
  // A browser installed as a snap cannot see the temporary folder.
  const folder = mkdtempSync(join(existsSync('/snap') ? homedir() : tmpdir(), 'translator-studio-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  setTimeout(remove, KEPT_MS).unref();
  const page = join(folder, 'open.html');
  writeFileSync(page, openingPage(url), { mode: 0o600 });
  (await open(page)).on('error', remove);
}
