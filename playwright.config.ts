import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/chromium.ts';

export default defineConfig({
  testMatch: '**/*.spec.ts',
  globalSetup: './e2e/support/install-browser.ts',
  timeout: 90_000,
  expect: { timeout: 15_000 },
  // The sandbox's time limit is real, so tests must not starve each other.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { viewport: { width: 1280, height: 720 }, launchOptions, actionTimeout: 15_000, serviceWorkers: 'block' },
  projects: [
    { name: 'app', testDir: 'e2e/app' },
    { name: 'brokers', testDir: 'e2e/brokers' },
    { name: 'reference', testDir: 'e2e/reference' },
  ],
});
