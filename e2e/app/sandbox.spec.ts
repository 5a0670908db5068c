import { expect, Studio, test } from '../support/studio.ts';

const GOOD = 'translate = () => ({ device_id: "d", payload: { mended: true } })';
const LONG_BUILT_IN = '"a".repeat(1 << 22).indexOf("a".repeat(1 << 16) + "b")';

for (const [name, limit, source] of [
  ['an endless loop', 'time limit of 500 ms', 'function translate() { for (;;) {} }'],
  ['an endless loop at the top level', 'time limit of 500 ms', 'for (;;) {} function translate() {}'],
  ['a long built-in', 'time limit of 500 ms', `function translate() { ${LONG_BUILT_IN} }`],
  ['a long built-in at the top level', 'time limit of 500 ms', `${LONG_BUILT_IN}; function translate() {}`],
  [
    'a memory bomb',
    'memory limit of 64 MB',
    'function translate() { for (var kept = [];;) kept.push(new ArrayBuffer(1 << 20)); }',
  ],
  ['runaway recursion', 'stack limit', 'function translate() { return translate(); }'],
  ['recursion in a built-in', 'stack limit', 'function translate() { return JSON.parse("[".repeat(1e6)); }'],
]) {
  test(`${name} names its limit, and the next edit runs, after a reload too`, async ({ studio, page }) => {
    await studio.setSource(source);
    await expect(studio.result).toContainText(limit);
    await page.reload();
    await expect(studio.result).toContainText(limit);
    await studio.setSource(GOOD);
    await expect(studio.result).toContainText('"mended": true');
  });
}

test('a built-in that hangs on one frame of many fails that frame alone', async ({ studio, page }) => {
  const text = Array.from({ length: 100 }, (_, index) => `line ${index}`).join('\n');
  await studio.load({
    type: 'javascript',
    source: `function translate() { if (output === "line 60") ${LONG_BUILT_IN}; return {}; }`,
    input: { text },
  });
  await expect(page.getByText('99 ok')).toBeVisible();
  await page.getByLabel('Filter by status').selectOption('failed');
  await expect(studio.frames).toHaveText([/^61.*time limit/]);
});

test('a script has no network, storage or DOM, and its clock is in UTC', async ({ browser, appUrl }) => {
  const page = await browser.newPage({ timezoneId: 'Asia/Tokyo' });
  const studio = new Studio(page);
  await studio.open(appUrl);
  await studio.setSource(
    'translate = () => ({ payload: { has: [typeof fetch, typeof indexedDB, typeof document, typeof postMessage].join(), hour: new Date(0).getHours() } })',
  );
  await expect(studio.result).toContainText('"has": "undefined,undefined,undefined,undefined","hour": 0');
  await page.close();
});
