import { readFileSync } from 'node:fs';
import { addField, describeField, pointAt } from '../support/decoder.ts';
import { expect, test } from '../support/studio.ts';

const capture = /```text\n(.*?)```/s.exec(readFileSync('docs/tutorial.md', 'utf8'))[1];

test("the tutorial works as written. With PICTURES=1 it renews the manual's pictures", async ({ studio, page }) => {
  const picture = async (name: string) => {
    if (!process.env.PICTURES) return;
    await page.waitForTimeout(1500);
    await page.screenshot({ path: `docs/pictures/${name}.png` });
  };
  await expect(studio.editor).toBeVisible();
  await picture('studio');

  await studio.menu('Translator', 'New translator', /^anko$/);
  await studio.bytes.getByLabel('Pasted input').fill(capture);
  await studio.bytes.getByRole('button', { name: 'Suggest' }).click();
  await expect(studio.bytes).toContainText('starting with AA 55');
  await picture('suggest');
  await studio.bytes.getByRole('button', { name: 'Accept' }).first().click();
  await expect(page.getByRole('tab', { name: 'Frames 10' })).toBeVisible();

  await pointAt(studio, 3, 4);
  await describeField(studio, { Name: 'temperature', Scale: '0.1' });
  await expect(studio.dialog).toContainText('6551.8');
  await describeField(studio, { Type: 'Signed integer' });
  await picture('add-field');
  await studio.dialog.getByRole('button', { name: 'Add', exact: true }).click();
  await addField(studio, 5, 5, { Name: 'humidity' });

  await studio.frames.first().click();
  for (let frame = 1; frame < 8; frame++) await page.keyboard.press('ArrowDown');
  await expect(studio.result).toContainText('"temperature": -12.5');
  await studio.result.getByRole('button', { name: 'Pin' }).click();
  await page.getByRole('button', { name: 'Try the edges' }).click();
  await expect(page.getByText('Nothing found')).toBeVisible();
  await studio.tab('Plot');
  await picture('finished');
  expect(JSON.parse(await studio.exported('EdgeIQ'))).toMatchObject({
    type: 'anko',
    script: expect.stringContaining('humidity'),
  });
});
