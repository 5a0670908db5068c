import { afterEach, expect, it, vi } from 'vitest';
import { browserPorts } from './browser-ports.ts';

const polyfill = vi.hoisted(() => ({ loads: 0, serial: {} }));
vi.mock('web-serial-polyfill', () => {
  polyfill.loads++;
  return { serial: polyfill.serial };
});
afterEach(() => void vi.unstubAllGlobals());

it('loads the polyfill only where WebUSB is the only way', async () => {
  const serial = {};
  vi.stubGlobal('navigator', { serial, usb: {} });
  expect(await browserPorts()).toBe(serial);
  expect(polyfill.loads).toBe(0);
  vi.stubGlobal('navigator', { usb: {} });
  expect(await browserPorts()).toBe(polyfill.serial);
});

it.each([
  [true, 'Chrome or Edge'],
  [false, 'HTTPS or on localhost'],
])('says what to do in a browser without either (secure: %s)', async (secure, advice) => {
  vi.stubGlobal('navigator', {});
  vi.stubGlobal('isSecureContext', secure);
  await expect(browserPorts()).rejects.toThrow(advice);
});
