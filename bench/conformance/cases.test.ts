import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCases } from './cases.ts';

it('passes every recorded anko and template case', async () => {
  expect(await runCases(import.meta.dirname)).toEqual({ passed: 1742, failures: [] });
});

it('passes the cases recorded for the corners of the language', async () => {
  const { passed, failures } = await runCases(join(import.meta.dirname, 'corners'));
  expect(failures).toEqual([]);
  expect(passed).toBeGreaterThan(100);
});
