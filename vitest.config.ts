import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

/** These tests need the built app or start another program, so the quick loop leaves them out. */
const TOOL_TESTS = [
  'test/*.test.ts',
  'test/cli/installed*.test.ts',
  'test/core/rules/prometheus/promtool.test.ts',
];
const SEEDING = 'test/support/seed-properties.ts';

export default defineConfig({
  test: {
    testTimeout: 30_000,
    maxWorkers: '100%',
    unstubGlobals: true,
    projects: [
      {
        extends: true,
        test: {
          name: 'logic',
          include: ['test/{core,io,workspace,cli}/**/*.test.ts'],
          exclude: TOOL_TESTS,
          setupFiles: [SEEDING],
          // Loading the source anew for each file took as long as the tests themselves.
          isolate: false,
        },
      },
      {
        extends: true,
        plugins: [react()],
        test: {
          name: 'views',
          environment: 'jsdom',
          include: ['test/ui/**/*.test.{ts,tsx}'],
          setupFiles: ['test/support/browser-gaps.ts'],
        },
      },
      { extends: true, test: { name: 'tools', include: TOOL_TESTS, setupFiles: [SEEDING] } },
    ],
  },
});
