import type { Page } from '@playwright/test';

/** All that the browser keeps for the page beyond this tab: cookies, local storage and IndexedDB. */
export async function storedText(page: Page) {
  return JSON.stringify(await page.context().storageState({ indexedDB: true }));
}
