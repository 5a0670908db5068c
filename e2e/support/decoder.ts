import { expect, type Studio } from './studio.ts';

/** Selects the bytes from `first` to `last`, and opens the dialog for them. */
export async function pointAt(studio: Studio, first: number, last: number) {
  const byteAt = (offset: number) => studio.bytes.getByRole('application').locator(`[data-offset="${offset}"]`).first();
  await byteAt(first).click();
  await byteAt(last).click({ modifiers: ['Shift'] });
  await studio.bytes.getByRole('button', { name: 'Add field' }).click();
}

/** Each key is the start of a control's label. */
export async function describeField(studio: Studio, settings: Record<string, string>) {
  for (const [label, value] of Object.entries(settings)) {
    const name = new RegExp(`^${label}`);
    const choice = studio.dialog.getByRole('combobox', { name });
    const text = studio.dialog.getByRole('textbox', { name });
    await expect(choice.or(text)).toBeVisible();
    if (await choice.isVisible()) await choice.selectOption(value);
    else await text.fill(value);
  }
}

export async function addField(studio: Studio, first: number, last: number, settings: Record<string, string>) {
  await pointAt(studio, first, last);
  await describeField(studio, settings);
  await studio.dialog.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(studio.dialog).toBeHidden();
}
