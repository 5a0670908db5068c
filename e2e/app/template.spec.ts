import { expect, test } from '../support/studio.ts';

const template = (payload: string, body: string) => ({
  type: 'template',
  source: `{"device_id": "{{.device_unique_id}}", "payload": ${payload}}`,
  listener: { kind: 'http' },
  input: { text: body },
});

test('text that breaks the quotes shows the rendered report, the cause and a fix', async ({ studio, page }) => {
  await studio.load(template('{"note": "{{.output.note}}"}', '{"note": "5\\" pipe"}'));
  await expect(studio.result).toContainText('{"note": "5" pipe"}');
  await expect(studio.result).toContainText('Go inserts it unescaped');
  await studio.tab('Problems');
  await page.getByRole('button', { name: 'Print it with json_object' }).first().click();
  await expect(studio.result).toContainText('"note": "5\\" pipe"');
});

test('a comparison with an integer is listed once, and fixed with a click', async ({ studio, page }) => {
  await studio.load(template('{"hot": {{gt .output.t 30}}}', '{"t": 31.5}'));
  await studio.tab('Problems');
  await page.getByRole('button', { name: 'Compare with 30.0' }).click();
  await expect(studio.result).toContainText('"hot": true');
});

test("the editor completes the sample's fields", async ({ studio, page }) => {
  await studio.load(template('{}', '{"humidity": 40}'));
  await studio.setSource('{{.output');
  await page.keyboard.type('.');
  await expect(page.locator('.suggest-widget')).toContainText('humidity');
});
