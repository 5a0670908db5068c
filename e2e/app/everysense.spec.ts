import { payloadTranslator } from '../support/payload-translator.ts';
import { importSettings, openAllSettings } from '../support/platform-view.ts';
import { expect, test } from '../support/studio.ts';

const MATCH = `<match out>
  @type everysense
  login_name me
  password hunter2
  device_id 0badcafe
  <sensor>
    input_name a
    output_name A
  </sensor>
</match>`;

test('previews each stage, and exports the mapping that was chosen', async ({ studio }) => {
  await studio.load(payloadTranslator());
  await studio.tab('EverySense');
  await expect(studio.result.getByRole('table', { name: 'Sensors' })).toContainText('9223372036854775807');

  await studio.result.getByLabel('Output name of t', { exact: true }).fill('Tank');
  await openAllSettings(studio);
  await studio.result.getByLabel('Sensor name of t', { exact: true }).pressSequentially('tank');
  await studio.result.getByLabel('Unit of t', { exact: true }).fill('K');
  await studio.expectAccessible();

  await studio.result.getByRole('button', { name: 'Events' }).click();
  await expect(studio.result).toContainText('"sensor_name": "tank"');
  await studio.result.getByRole('button', { name: 'Upload' }).click();
  await expect(studio.result).toContainText(
    '[{"data":{"at":"2024-03-01 09:30:00 +0900","unit":"K","value":20.0},"sensor_name":"Tank"}',
  );
  expect(await studio.exported('EverySense')).toMatch(/input_name tank\s+output_name Tank\s+type_of_value Float/);
});

test('shows what an imported match does to a pasted reply, and keeps its secrets out', async ({ studio }) => {
  const reply = ['a', 'b'].map((sensor_name) => ({
    sensor_name,
    data: { at: '2024-03-01 09:30:00 +0900', value: 21.9 },
  }));
  await studio.load({ type: 'everysense_record', input: { notation: 'raw', text: JSON.stringify([reply], null, 2) } });
  await studio.tab('EverySense');
  expect(await importSettings(studio, MATCH)).toContain('has no <format> section');
  await expect(studio.result).toContainText('a is 21.9, which type_of_value Integer uploads as 21.');
  await expect(studio.result).toContainText('b is not uploaded');

  await studio.result.getByLabel('Type of a').selectOption('Float (auto)');
  await studio.result.getByRole('button', { name: 'Add 1 missing sensor' }).click();
  await expect(studio.result.getByRole('img', { name: 'warning' })).toHaveCount(0);
  const config = await studio.exported('EverySense');
  expect(config.match(/type_of_value Float/g)).toHaveLength(2);
  expect(config).not.toMatch(/hunter2|0badcafe/);
});
