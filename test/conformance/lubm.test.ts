import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dataSetPath } from '../../bench/data-sets.js';
import type { TestServer } from '../support/server.js';
import { startServer } from '../support/server.js';
import { startSite } from '../support/site.js';

const read = (...path: string[]) => readFileSync(dataSetPath('lubm', ...path), 'utf8');

let server: TestServer;

/** The data is served as one document a department, and the ontology is the operator's. */
beforeAll(async () => {
  const pages: Record<string, string> = {};
  for (const line of read('lubm1.nt').trimEnd().split('\n')) {
    const path = `/${/^<http:\/\/www\.(Department\d+)/.exec(line)?.[1] ?? 'universities'}.ttl`;
    pages[path] = `${pages[path] ?? ''}${line}\n`;
  }
  const site = await startSite(pages);
  server = await startServer({ extractionWorkers: 2, replicas: 2 });
  await server.admin('PUT', '/api/ontologies/univ-bench', {
    body: read('ontology.nt'),
    headers: { 'content-type': 'application/n-triples' },
  });
  const { crawl } = await server.harvest(site.index);
  await site.close();
  expect(crawl.status).toBe('done');
});

afterAll(() => server.close());

test.each(Object.entries<number>(JSON.parse(read('answers.json')).counts))(
  'LUBM query %s gives %i rows',
  async (name, count) => {
    expect(await server.select(read('queries', `${name}.rq`))).toHaveLength(count);
  },
);
