import { injectPort } from './serial-injected.ts';
import { missingForPty, openPtyRig, type SerialRig, type TestDevice } from './serial-pty.ts';
import { test as base } from './studio.ts';

/**
 * Tests whose `page` has one serial port, with `device` at its far end. The port is the browser's own where the
 * machine allows. Elsewhere, or with SERIAL_PORT=injected, it is a stand-in, and the test's output says so.
 */
export const test = base.extend<{ rig: SerialRig; device: TestDevice }>({
  async rig({ playwright, appUrl, launchOptions, viewport, colorScheme }, use, testInfo) {
    const missing = process.env.SERIAL_PORT === 'injected' ? 'SERIAL_PORT to be unset' : missingForPty();
    let rig: SerialRig;
    if (missing) {
      const description = `Ran on an injected port. Real Web Serial needs ${missing}.`;
      testInfo.annotations.push({ type: 'serial port', description });
      console.warn(`${testInfo.title}: ${description}`);
      const browser = await playwright.chromium.launch(launchOptions);
      const context = await browser.newContext({ viewport, colorScheme });
      rig = { context, device: await injectPort(context), close: () => browser.close() };
    } else rig = await openPtyRig(appUrl, { ...launchOptions, viewport, colorScheme });
    await use(rig);
    await rig.close();
  },
  context: ({ rig }, use) => use(rig.context),
  device: ({ rig }, use) => use(rig.device),
});
