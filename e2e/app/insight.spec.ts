import { expect, type Studio, test } from '../support/studio.ts';

const SCRIPT = `var frames = 0;
function isValid(b) { return (b[0] + b[1] + b[2] + b[4]) % 256 === b[5]; }
function translate(b) {
  frames += 1;
  var raw = b[1] << 8 | b[2];
  var label = '<img src=x>' + b[4];
  if (raw >= 0x8000) raw -= 0x10000;
  return {
    device_id: 'd',
    payload: { level: raw / 10, states: [label] },
  };
}`;

async function load(studio: Studio, text = 'aa 01 02 00 81 2e\naa ff fe 00 01 a8') {
  await studio.load({ type: 'javascript', source: SCRIPT, input: { text, notation: 'hex' } });
}

const byteAt = (studio: Studio, offset: number) => studio.bytes.locator(`[data-offset="${offset}"]`).first();
const field = (studio: Studio, name: string) => studio.result.locator(`[data-field="${name}"]`);
const lineWith = (studio: Studio, text: string) => studio.editor.locator('.view-line', { hasText: text });
const background = (element: Element) => getComputedStyle(element).backgroundColor;

test('a field and its bytes share a colour, and each leads to the other', async ({ studio, page }) => {
  await load(studio);
  const level = field(studio, 'level');
  await expect(byteAt(studio, 3)).toHaveAttribute('data-role', 'unread');
  await expect(byteAt(studio, 5)).toHaveAttribute('data-role', 'checked');
  const colour = await level.locator('span').first().evaluate(background);
  expect(await byteAt(studio, 2).evaluate(background)).toBe(colour);
  expect(await byteAt(studio, 4).evaluate(background)).not.toBe(colour);

  await level.hover();
  await expect(studio.bytes.locator('[data-lit]')).toHaveText(['01', '02', '·', '·']);
  await expect(studio.bytes).toContainText('level: bytes 1–2');
  await byteAt(studio, 4).hover();
  await expect(studio.result.locator('[data-lit]')).toHaveText('"<img src=x>129"');

  await page.mouse.move(0, 0);
  await studio.result.getByRole('group', { name: /^Fields/ }).press('ArrowDown');
  await expect(level).toBeFocused();
  await expect(byteAt(studio, 1)).toHaveAttribute('data-lit');
  await studio.bytes.getByRole('application').press('ArrowRight');
  await expect(level).toHaveAttribute('data-lit');

  await studio.tab('Readings');
  await expect(level).toHaveAttribute('title', 'From bytes 1–2');
});

test('values in line follow the selected frame, move no text, and can be turned off', async ({ studio, page }) => {
  await load(studio);
  await expect(lineWith(studio, 'var raw')).toContainText('258 (0x102)');
  await expect(lineWith(studio, 'var label')).toContainText('"<img src=x>129"');
  await lineWith(studio, 'var label').hover({ position: { x: 65, y: 9 } });
  await expect(page.locator('.monaco-hover').first()).toContainText('"<img src=x>129"');
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
  const negation = lineWith(studio, 'raw -=').getByText('0x10000');
  await expect(negation).toHaveClass(/idle/);
  const place = await negation.boundingBox();

  await studio.frames.nth(1).click();
  await expect(lineWith(studio, 'raw -=')).toHaveText(/;-2$/);
  await expect(lineWith(studio, 'frames +=')).toHaveText(/;2$/);
  await expect(negation).not.toHaveClass(/idle/);
  expect((await negation.boundingBox())?.x).toBeCloseTo(place?.x ?? 0, 0);

  await lineWith(studio, 'frames +=').click();
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('0');
  await expect(lineWith(studio, 'frames +=')).toHaveText(/10;20$/);

  await page.getByRole('button', { name: 'Values in line' }).click();
  await expect(lineWith(studio, 'frames +=')).toHaveText(/10;$/);
});

test('a frame too far to replay says so', async ({ studio, page }) => {
  await load(studio, 'aa 01 02 00 81 2e\n'.repeat(2500));
  await studio.frames.first().click();
  await page.keyboard.press('End');
  await expect(page.getByTitle(/left out 2,399 earlier frames/)).toHaveText('Partial replay');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`colours and dimmed text can be read in the ${colorScheme} theme`, async ({ studio, page }) => {
    await page.emulateMedia({ colorScheme });
    await load(studio);
    await field(studio, 'level').hover();
    await expect(lineWith(studio, 'var raw')).toContainText('258');
    await studio.expectAccessible();
  });
}
