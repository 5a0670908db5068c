import { test as base, expect, type Studio } from '../support/studio.ts';
import { LOGIN, type Mosquitto, startMosquitto } from './mosquitto.ts';

export const test = base.extend<{ broker: Mosquitto }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  broker: async ({}, use) => {
    const broker = await startMosquitto();
    await use(broker);
    await broker.close();
  },
});

export { expect };

/** A translator whose report holds the message's text as `n`, and `extra` after it. */
export const script = (extra = '') =>
  `function translate(bytes) { return { device_id: 'd', payload: { n: String.fromCharCode.apply(null, bytes)${extra} } }; }`;

export const numbers = (count: number, from = 0) => Array.from({ length: count }, (_, at) => String(from + at));

export const valuesOf = (reports: string[]) => reports.map((report) => JSON.parse(report).payload.n);

export function loadNetworkTranslator(studio: Studio, network: object = {}) {
  return studio.load({ type: 'javascript', source: script(), input: { source: 'network' }, network });
}

/** Fills in the open dialog's fields, by their labels. */
export async function fill({ dialog }: Studio, fields: Record<string, string>) {
  for (const [label, text] of Object.entries(fields)) await dialog.getByLabel(new RegExp(`^${label}`)).fill(text);
}

export async function chooseCa({ page, dialog }: Studio, path: string) {
  const chooser = page.waitForEvent('filechooser');
  await dialog.getByRole('button', { name: 'Choose a private CA…' }).click();
  await (await chooser).setFiles(path);
  await expect(dialog).toContainText('your private CA');
}

export const press = ({ dialog }: Studio, name: string) => dialog.getByRole('button', { name, exact: true }).click();

export async function openSettings(studio: Studio, fields: Record<string, string>) {
  await studio.bytes.getByRole('button', { name: 'Connection settings' }).click();
  await fill(studio, fields);
}

export async function connect(studio: Studio) {
  await press(studio, 'Connect');
  await expect(studio.bytes.getByText('Connected', { exact: true })).toBeVisible();
}

export const mqttFields = (url: string) => ({ Broker: url, User: LOGIN.username, Password: LOGIN.password });

export async function subscribe(studio: Studio, url: string, topics: string) {
  await openSettings(studio, { ...mqttFields(url), Topics: topics });
  await connect(studio);
}

export async function openPublishing(studio: Studio, fields: Record<string, string> = {}) {
  await studio.page
    .getByRole('banner')
    .getByRole('button', { name: /^Publish/ })
    .click();
  await fill(studio, fields);
}

export function expectCounts({ dialog }: Studio, counts: string | RegExp) {
  const progress = dialog.getByRole('region', { name: 'Progress' });
  return expect.poll(async () => (await progress.innerText()).replace(/\s+/g, ' ')).toMatch(counts);
}

export async function exportedLines(studio: Studio) {
  return (await studio.downloaded(() => studio.menu('Export', 'NDJSON'))).trim().split('\n');
}
