import { EventEmitter } from 'node:events';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import open from 'open';
import { expect, it, vi } from 'vitest';
import { openBrowser } from './open-browser.ts';

vi.mock('open', () => ({ default: vi.fn(async () => new EventEmitter()) }));

it('keeps the token off the command line, in a page that only this user can read', async () => {
  const url = 'http://127.0.0.1:4750/#token=secret';
  await openBrowser(url);
  const [page] = vi.mocked(open).mock.calls[0];
  expect(page).not.toContain('secret');
  expect(readFileSync(page, 'utf8')).toContain(`url=${url}"`);
  expect(statSync(dirname(page)).mode & 0o077).toBe(0);
  rmSync(dirname(page), { recursive: true });
});
