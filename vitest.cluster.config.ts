import { defineConfig } from 'vitest/config';
import { EACH_SUITE, WHOLE_RUN } from './vitest.config.ts';

/** Behavioural tests that reach the database or the queue. The cluster suite runs them on PostgreSQL and BullMQ. */
const ON_ALL_SERVICES = [
  'crawl/{discovery,index-files,linked-metadata,outages,paged-sources,provider-view,removal,url-patterns}',
  'knowledge/corrections',
  'http/{providers,reasoning}',
  'query/{browse/browse,changes/changes,paths/meta-paths,search/search,tables/tables,templates/templates}',
  'teach/wrappers',
];

export default defineConfig({
  test: {
    ...WHOLE_RUN,
    globalSetup: [WHOLE_RUN.globalSetup, 'test/cluster/global-setup.ts'],
    projects: [
      { test: { ...EACH_SUITE, name: 'cluster', include: ['test/cluster/**/*.test.ts'] } },
      {
        test: {
          ...EACH_SUITE,
          name: 'behaviour',
          include: ON_ALL_SERVICES.map((files) => `test/${files}.test.ts`),
          setupFiles: 'test/cluster/on-all-services.ts',
        },
      },
    ],
  },
});
