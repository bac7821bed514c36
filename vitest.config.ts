import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 30_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'logic',
          include: ['test/{core,io,worker,cli}/**/*.test.ts', 'test/*.test.ts'],
          setupFiles: ['test/support/seed-properties.ts'],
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
    ],
  },
});
