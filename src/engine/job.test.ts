import { expect, it } from 'vitest';
import { LIMIT_MESSAGES } from '../model/limits.ts';
import { withLoadProblems } from './job.ts';

const error = (message: string) => ({ severity: 'error' as const, message });

it('keeps a limit that stopped the load, which analysis cannot have given', () => {
  const found = [error('The two generations differ here.')];
  expect(withLoadProblems(found, [error(LIMIT_MESSAGES.time)])).toEqual([...found, error(LIMIT_MESSAGES.time)]);
  expect(withLoadProblems(found, [error('The script does not define translate.')])).toEqual(found);
});
