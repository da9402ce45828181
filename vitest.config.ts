import { defineConfig } from 'vitest/config';

/** Suites that need the public data sets, a browser or much time have a script each. */
const SUITES = ['conformance', 'clients', 'browser', 'faults'];

/** Shared with the cluster suite, which has a file of its own since it runs some of these tests again. */
export const COMMON = {
  globalSetup: ['test/support/build.ts'],
  env: { ONTOLOOM_OFFLINE: 'true' },
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 30_000 } },
  // Tests of the whole run the built package as Node loads it.
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    ...COMMON,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [...SUITES, 'cluster'].map((name) => `test/${name}/**`),
        },
      },
      ...SUITES.map((name) => ({ extends: true, test: { name, include: [`test/${name}/**/*.test.ts`] } })),
    ],
  },
});
