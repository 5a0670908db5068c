import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';

/** A field of Linux's status of the browser's largest process of this kind. */
export async function processMegabytes(page: Page, kind: 'renderer' | 'browser', field: string): Promise<number> {
  const devTools = await page.context().browser()?.newBrowserCDPSession();
  const processes = (await devTools?.send('SystemInfo.getProcessInfo'))?.processInfo ?? [];
  await devTools?.detach();
  const kilobytes = processes
    .filter(({ type }) => type === kind)
    .map(({ id }) => Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]));
  return Math.round(Math.max(...kilobytes) / 1024);
}
