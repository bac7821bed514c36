import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/find-browser.js';

export default defineConfig({
  outputDir: process.env.WAVER_RESULTS ?? 'test-results',
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'en-GB',
    timezoneId: 'UTC',
    serviceWorkers: 'block',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findBrowser() },
  },
  projects: [
    { name: 'e2e', testDir: 'test/e2e' },
    { name: 'live', testDir: 'test/live', timeout: 600_000 },
    { name: 'bench', testDir: 'test/bench', testMatch: '*.bench.ts', timeout: 900_000 },
  ],
});
