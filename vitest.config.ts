import { defineConfig } from 'vitest/config';

/** Suites that need the public data sets, a browser or a service have a script each. */
const SUITES = ['conformance', 'clients', 'browser', 'faults'];

/** The behavioural tests that the cluster suite runs again, on PostgreSQL, BullMQ and Virtuoso. */
const ON_ALL_SERVICES = [
  'crawl/{discovery,index-files,provider-view,removal}',
  'knowledge/corrections',
  'http/{providers,reasoning,sparql}',
  'query/{flogic/flogic-queries,paths/meta-paths,search/search,tables/tables,templates/templates}',
  'teach/wrappers',
];

const SERVICES = { globalSetup: 'test/cluster/global-setup.ts', testTimeout: 300_000, hookTimeout: 300_000 };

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
          exclude: [...SUITES, 'cluster'].map((name) => `test/${name}/**`),
        },
      },
      ...SUITES.map((name) => ({ extends: true, test: { name, include: [`test/${name}/**/*.test.ts`] } })),
      { extends: true, test: { ...SERVICES, name: 'cluster', include: ['test/cluster/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          ...SERVICES,
          name: 'cluster-behaviour',
          include: ON_ALL_SERVICES.map((files) => `test/${files}.test.ts`),
          setupFiles: 'test/cluster/on-all-services.ts',
        },
      },
    ],
  },
});
