import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { SHORT_LIVED } from './test/support/v8-flags.ts';

/** Suites that need the public data sets, a browser or much time have a script each. */
const SUITES = ['conformance', 'clients', 'browser', 'faults', 'manual'];

/** This and the next are shared with the cluster suite, which has a file of its own since it runs some tests again. */
export const WHOLE_RUN = {
  globalSetup: 'test/support/build.ts',
  // Tests also wait for timers and the disk, and the cores should not.
  maxWorkers: availableParallelism() + 1,
};

export const EACH_SUITE = {
  // Files share their processes, so the package is loaded once in each. A file must close all that it opens.
  isolate: false,
  execArgv: SHORT_LIVED,
  env: { ONTOLOOM_OFFLINE: 'true' },
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 30_000 } },
  // Tests of the whole run the built package as Node loads it.
  server: { deps: { external: [/\/dist\//] } },
};

export default defineConfig({
  test: {
    ...WHOLE_RUN,
    projects: [
      {
        test: {
          ...EACH_SUITE,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [...SUITES, 'cluster'].map((name) => `test/${name}/**`),
        },
      },
      ...SUITES.map((name) => ({ test: { ...EACH_SUITE, name, include: [`test/${name}/**/*.test.ts`] } })),
    ],
  },
});
