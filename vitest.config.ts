import { defineConfig } from 'vitest/config';

export const IN_A_BROWSER = {
  testTimeout: 120_000,
  hookTimeout: 600_000,
  expect: { poll: { timeout: 15_000 } },
};

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser/**', 'test/firefox/**', 'test/python/**'],
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'browser',
          include: ['test/browser/**/*.test.ts'],
          globalSetup: 'test/browser/support/global-setup.ts',
          ...IN_A_BROWSER,
        },
      },
    ],
  },
});
