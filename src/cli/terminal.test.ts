import { expect, it } from 'vitest';
import { write } from './terminal.ts';

it.each([
  [true, '"\\u009b\\u001b"\n'],
  [false, '"\u009b\u001b"\n'],
])('escapes controls for a terminal only (%s)', async (isTTY, expected) => {
  const written = [];
  await write({ isTTY, write: (text) => written.push(text) }, '"\u009b\u001b"\n');
  expect(written).toEqual([expected]);
});
