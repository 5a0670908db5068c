import { addField, describeField, pointAt } from '../support/decoder.ts';
import { expect, type Studio, test } from '../support/studio.ts';

const input = { text: 'A5 FF 83 04\nA5 00 D4 00\nA5 7F FF 04\nA5 01\n' };
const BY_HAND = 'function translate() { return { payload: { byHand: 1 } }; }';

const button = (studio: Studio, name: string) => studio.bytes.getByRole('button', { name, exact: true });
const fields = (studio: Studio) => studio.bytes.getByRole('region', { name: 'Fields' }).getByRole('listitem');

test('shows a field over all frames, then keeps the script in step with the list', async ({ studio, page }) => {
  await studio.load({ type: 'javascript', input });
  await pointAt(studio, 1, 2);
  await describeField(studio, { Type: 'Signed integer', Scale: '0,1' });
  await expect(studio.dialog.getByRole('alert')).toContainText('with a point and no comma');
  await describeField(studio, { Scale: '0.1', Unit: '°C', '“No reading”': '7F FF' });
  const values = studio.dialog.getByRole('region', { name: 'Values' });
  await expect(values).toContainText('FF 83 → -12.5 °C');
  await expect(values).toContainText('-12.5 to 21.2 °C');
  await expect(values).toContainText('In all 4 frames: 2 values, 1 left out as no reading, 1 frame too short.');
  await page.keyboard.press('Enter');
  await expect(studio.dialog.getByRole('alert')).toContainText('needs a name');
  await studio.expectAccessible();
  await describeField(studio, { Name: 'temperature' });
  await page.keyboard.press('Enter');
  await expect(studio.frames).toHaveText([/ok.*-12\.5/, /ok.*21\.2/, /ok/, /failed.*3 bytes needed, 2 came/]);

  await addField(studio, 3, 3, { Name: 'door', Type: 'Flag (true or false)', Bits: 'Only some', 'Lowest bit': '2' });
  await expect(fields(studio)).toHaveText([/temperature.*-12\.5 °C/, /door.*Byte 3, bit 2.*true/]);
  await studio.bytes.getByLabel('Write the script in').selectOption('anko');
  await expect(studio.editor).toContainText('import("time")');
  await button(studio, 'Edit door').click();
  await describeField(studio, { Name: 'open' });
  await page.keyboard.press('Enter');
  await expect(studio.result).toContainText('"open": true');
  await studio.expectAccessible();

  await button(studio, 'Remove temperature').click();
  await expect(studio.result).not.toContainText('temperature');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(fields(studio)).toHaveText([/temperature/, /open/]);
  await page.reload();
  await button(studio, 'Fields 2').click();
  await expect(fields(studio)).toHaveText([/temperature/, /open/]);
});

test('leaves a script with hand edits alone until it is told to replace it', async ({ studio, page }) => {
  await studio.load({ type: 'javascript', input });
  await addField(studio, 0, 0, { Name: 'first' });
  await expect(studio.result).toContainText('"first": 165');
  await studio.setSource(BY_HAND);
  await addField(studio, 3, 3, { Name: 'last' });
  await button(studio, 'Remove first').click();
  await expect(studio.bytes).toContainText('The script has your edits');
  await expect(studio.result).toContainText('"byHand": 1');

  await button(studio, 'Replace it').click();
  await expect(studio.result).toContainText('"last": 4');
  await page.getByRole('status').filter({ hasText: 'Replaced' }).getByRole('button', { name: 'Undo' }).click();
  await expect(studio.result).toContainText('"byHand": 1');

  await button(studio, 'Keep both').click();
  await expect(studio.result).toContainText('"last": 4');
  await studio.menu('Translator', /^Under test JavaScript/);
  await expect(studio.result).toContainText('"byHand": 1');
});
