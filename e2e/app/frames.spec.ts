import { expect, test } from '../support/studio.ts';

const source = `function isValid() { return output !== "n 3"; }
function translate() { var n = Number(output.slice(2)); return { device_id: "d" + n % 3, payload: { n: n === 5 ? NaN : n, text: "<b>" + n } }; }`;
const numbered = (count: number) => Array.from({ length: count }, (_, n) => `n ${n}`).join('\n');

test('the table holds only the rows in view, and scrolls and filters through all of them', async ({ studio, page }) => {
  await studio.load({ type: 'javascript', source });
  await studio.openInput(numbered(20_000));
  await expect(page.getByText('19,998 ok')).toBeVisible();
  expect(await studio.frames.count()).toBeLessThan(20);
  await page.getByRole('grid', { name: 'Frames' }).evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(studio.frames.last()).toContainText('<b>19999');
  await studio.frames.last().click();
  await expect(studio.result).toContainText('"n": 19999');

  await page.getByLabel('Filter', { exact: true }).fill('n > 19997');
  await expect(studio.frames).toHaveText([/^19999/, /^20000/]);
  await page.getByLabel('Filter', { exact: true }).fill('');
  await page.getByLabel('Filter by status').selectOption('skipped');
  await expect(studio.frames).toHaveText([/^4.*isValid/]);
});

test('a long replay shows its progress, serves the visible rows first, and can be cancelled', async ({
  studio,
  page,
}) => {
  const slow = source.replace('var n =', 'for (var i = 0; i < 50000; i++); var n =');
  await studio.load({ type: 'javascript', source: slow });
  await studio.openInput(numbered(100_000));
  await expect(page.getByRole('tab', { name: 'Frames 100,000' })).toBeVisible();
  await expect(page.getByRole('progressbar', { name: 'Translation' })).toBeVisible();
  await page.getByRole('grid', { name: 'Frames' }).press('End');
  await expect(studio.result).toContainText(/Provisional.*"n": 99999/);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('button', { name: 'Resume' })).toBeVisible();
});

test('results are exported as NDJSON and as CSV, and failures are counted', async ({ studio, page }) => {
  await studio.load({ type: 'javascript', source, input: { text: numbered(7) } });
  const ndjson = await studio.downloaded(() => studio.menu('Export', 'NDJSON'));
  expect(
    ndjson
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).payload.n),
  ).toEqual([0, 1, 2, 4, 6]);
  await expect(page.getByText('Wrote 5 results; 1 frame failed.')).toBeVisible();
  expect(await studio.downloaded(() => studio.menu('Export', 'CSV'))).toMatch(
    /^\ufeff"frame","device","time","n","text"\r\n1,"d0",".*",0,"<b>0"\r\n/,
  );
});
