import { referencePath } from '../support/reference.ts';
import { expect, test } from '../support/studio.ts';

test("a logger's file leads to a working translator with no editing", async ({ studio, page }) => {
  await studio.load({ type: 'csv', input: { source: 'file' } });
  const chooser = page.waitForEvent('filechooser');
  await studio.bytes.getByRole('button', { name: 'Open a file…' }).click();
  await (await chooser).setFiles(referencePath('captures/toa5-sapflow.dat'));
  await page.getByRole('button', { name: 'Make a translator…' }).click();
  await expect(studio.dialog).toContainText('leave out a missing value, such as "NAN"');
  await studio.dialog.getByRole('button', { name: 'Add as a new translator' }).click();
  await expect(studio.result).toContainText('"BattV_Avg": 13.66');
  await expect(studio.result).toContainText('2022-06-14T15:36:00');
});
