import { expect, it } from 'vitest';
import { withOverride } from './overrides.ts';

it('adds an override, changes it in place, and removes it once it is empty', () => {
  const other = { field: ['b'], path: '/b' };
  const added = withOverride([], { field: ['a'] }, { path: '/x' });
  const changed = withOverride([...added, other], { field: ['a'] }, { skip: true });
  expect(changed).toEqual([{ field: ['a'], path: '/x', skip: true }, other]);
  expect(withOverride(changed, { field: ['a'] }, { path: undefined, skip: undefined })).toEqual([other]);
});
