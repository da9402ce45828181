import { defineConfig } from 'vitest/config';

/** Suites that need the public data sets, a browser or a service have a script each. */
const SUITES = ['conformance', 'clients', 'browser', 'faults', 'cluster'];

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    env: { ONTOLOOM_OFFLINE: 'true' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests of the whole run the built package as Node loads it.
    server: { deps: { external: [/\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: SUITES.map((name) => `test/${name}/**`),
        },
      },
      ...SUITES.map((name) => ({ extends: true, test: { name, include: [`test/${name}/**/*.test.ts`] } })),
    ],
  },
});
