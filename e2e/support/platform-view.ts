import type { Studio } from './studio.ts';

/** Imports text on the open platform tab, and gives what the dialog said of it. */
export async function importSettings(studio: Studio, text: string) {
  await studio.result.getByRole('button', { name: 'Import…' }).click();
  await studio.dialog.getByLabel('Text to import').fill(text);
  await studio.dialog.getByRole('button', { name: 'Import', exact: true }).click();
  const remarks = studio.dialog.locator('[aria-live]');
  await remarks.getByRole('img').first().waitFor();
  const said = await remarks.innerText();
  await studio.dialog.getByRole('button', { name: 'Close' }).click();
  return said;
}

export async function openAllSettings(studio: Studio) {
  const closed = studio.result.locator('details:not([open]) > summary');
  while ((await closed.count()) > 0) await closed.first().click();
}
