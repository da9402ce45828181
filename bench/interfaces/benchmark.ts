/**
 * Times the commands and the reading routes on a tiny knowledge base and on one of real pages, each
 * asked for the first time, and tells what each extractor adds to a page. Arguments name other data sets.
 */
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { runCommand, spawnServer } from '../../test/support/command.js';
import { ADMIN_TOKEN, temporaryFolder } from '../../test/support/server.js';
import { startSite } from '../../test/support/site.js';
import { dataSetPath } from '../data-sets.js';
import { realPages } from '../real-pages.js';

const sets = process.argv.slice(2);
const allPages = Object.entries(realPages(sets.length > 0 ? sets : undefined));
const milliseconds: Record<string, Record<string, number>> = {};

async function time(what: string, size: string, work: () => unknown): Promise<void> {
  const start = performance.now();
  await work();
  (milliseconds[what] ??= {})[size] = Math.round(performance.now() - start);
}

async function command(...words: string[]): Promise<void> {
  const { code, stderr } = await runCommand(words);
  if (code !== 0 && code !== 3) throw new Error(stderr);
}

function routesOf(providerId: string, crawlId: string, page: string): string[] {
  const provider = `/api/providers/${providerId}`;
  return [
    '/openapi.json',
    '/api/summary',
    '/sparql',
    '/sparql?query=SELECT ?type (COUNT(*) AS ?n) { ?s a ?type } GROUP BY ?type',
    '/flogic?ontology=schema&query=FORALL A <- A:Article.',
    ...['articles', 'products', 'organizations', 'people', 'classes', 'changed-pages'].map(
      (name) => `/api/templates/${name}`,
    ),
    '/api/template-suggestions/instances?parameter=class',
    '/api/search?q=the best',
    '/api/tables?q=price',
    '/api/tables/synonyms',
    `/api/describe?iri=${page}`,
    `/api/similar?iri=${page}`,
    `/api/why?triple=<${page}> a schema:CreativeWork`,
    '/api/contradictions',
    '/api/export',
    '/api/site-ontology',
    `${provider}/status`,
    `${provider}/pages`,
    `${provider}/page?url=${page}`,
    `/api/crawls/${crawlId}/changes`,
  ];
}

function reportExtractors(data: string, pageCount: number): void {
  const database = new Sqlite(join(data, 'ontoloom.sqlite'), { readonly: true });
  const perPage = (sum: string): string => `round(1.0 * sum(${sum}) / ${pageCount}, 1)`;
  const columns = `${perPage('size')} as "triples a page", ${perPage('length(triples) + ifnull(length(evidence), 0)')} as "stored bytes a page"`;
  console.table(database.prepare(`select extractor, ${columns} from graphs group by extractor`).all());
  database.close();
}

for (const pages of [allPages.slice(0, 3), allPages]) {
  const size = `${pages.length} pages`;
  const [site, data] = [await startSite(Object.fromEntries(pages)), temporaryFolder()];
  await time('crawl', size, () => command('crawl', site.index, '--data', data));
  await time('crawl, unchanged', size, () => command('crawl', site.index, '--data', data));
  for (const words of [
    ['query', 'ASK { ?s ?p ?o }'],
    ['search', 'the best'],
    ['export'],
    ['provider', 'list'],
    ['backup', join(data, 'copy')],
  ]) {
    await time(words[0], size, () => command(...words, '--data', data));
  }

  const server = await spawnServer(['serve', '--data', data]);
  const [provider] = await server.admin('GET', '/api/providers');
  const crawl = (await server.admin('GET', `/api/providers/${provider.id}/crawls`)).at(-1);
  await time('query, through a server', size, () => command('query', 'ASK { ?s ?p ?o }', '--data', data));
  for (const path of routesOf(provider.id, crawl.id, site.origin + pages[0][0])) {
    const name = path
      .replace(provider.id, '{id}')
      .replace(crawl.id, '{id}')
      .replace(/\?(\w+).*/, '?$1');
    await time(name, size, async () => {
      const { status, text } = await server.call('GET', path, { token: ADMIN_TOKEN });
      if (status !== 200) throw new Error(`${path} answered ${status}: ${text}`);
    });
  }
  await Promise.all([server.stop(), site.close()]);
  if (pages === allPages) reportExtractors(data, pages.length);
  rmSync(data, { recursive: true });
}

const firstPage = dataSetPath(allPages[0][0].replace(/(?<=\w)\//, '/pages/'));
await time('bare Node', 'alone', () => execFileSync(process.execPath, ['-e', '']));
await time('--help', 'alone', () => command('--help'));
await time('extract', 'alone', () => command('extract', firstPage));
console.table(milliseconds);
