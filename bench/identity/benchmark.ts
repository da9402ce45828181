/**
 * Whether the cost of identity follows the change. Made-up catalogues are written to a data folder as crawls would.
 *
 *   npm run bench -- identity mentions [SMALL LARGE]   two providers with that many mentions (100,000 and 1,000,000)
 *   npm run bench -- identity providers [COUNT]        small providers that arrive one by one (1,000)
 *   npm run bench -- identity merges [SITE...]         a seeded sample of the merges of people on real sites, to label
 */

import type { Ontoloom, Triple } from 'ontoloom';
import { iri, literal, rdf, schema } from 'ontoloom';
import { packGraph } from '../../dist/rdf/packed-graph.js';
import { ChangeLog } from '../../dist/store/change-log.js';
import { openDatabase } from '../../dist/store/database.js';
import { startSite } from '../../test/support/site.js';
import { medianRun } from '../median.js';
import { usageOf } from '../process-tree.js';
import { withLoom } from '../with-loom.js';
import { sampleMerges } from './merges.js';

/** A paper, its publisher and three authors. */
const MENTIONS_PER_PAGE = 5;
const PAGES_PER_COMMIT = 500;
const PAGES_PER_SMALL_PROVIDER = 4;
const WEAVERS = 16_000;
const RECRAWLS = 5;

function pick(seed: number, salt: number, range: number): number {
  const mixed = Math.imul(seed ^ Math.imul(salt + 1, 0x9e3779b1), 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 4) % Math.ceil(range);
}

/** Another word that can be spoken for each number. */
function wordOf(number: number): string {
  const syllable = 'bdfgklmnprstvz'[number % 14] + 'aeiou'[Math.floor(number / 14) % 5];
  return number < 70 ? syllable : syllable + wordOf(Math.floor(number / 70) - 1);
}

const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** The first people share one family name. */
function nameOf(person: number): string {
  const family = person < WEAVERS ? 'Weaver' : capitalised(wordOf(5000 + Math.floor(person / 3)));
  return `${capitalised(wordOf(70 + (person < WEAVERS ? person : person % 997)))} ${family}`;
}

function paperAt(url: string, paper: number, people: number): Triple[] {
  const node = (kind: string, number: number) =>
    iri(`${url}#${kind}-${number.toString(16).padStart(16, '0')}`);
  const named = (thing: Triple[0], type: string, name: string): Triple[] => [
    [thing, rdf('type'), schema(type)],
    [thing, schema('name'), literal(name)],
  ];
  // A few words are in every other title, and most in very few.
  const words = [0, 1, 2, 3, 4, 5].map((place) =>
    wordOf(Math.floor(50_000 ** (pick(paper, place, 1e6) / 1e6))),
  );
  const [work, publisher] = [node('ScholarlyArticle', paper), node('Organization', 0)];
  return [
    ...named(work, 'ScholarlyArticle', words.join(' ')),
    ...named(publisher, 'Organization', 'Loom Press'),
    [work, schema('datePublished'), literal(String(1990 + (paper % 35)))],
    [work, schema('publisher'), publisher],
    ...[6, 7, 8].flatMap((salt): Triple[] => {
      const person = pick(paper, salt, people);
      const author = node('Person', person);
      return [[work, schema('author'), author], ...named(author, 'Person', nameOf(person))];
    }),
  ];
}

/** Its provider stays pending, so nothing is fetched. */
async function store(
  loom: Ontoloom,
  name: string,
  first: number,
  count: number,
  people: number,
): Promise<void> {
  const origin = `https://${name}.example`;
  const registration = { name, email: `editor@${name}.example`, index: `${origin}/sitemap.xml` };
  const { id: providerId } = await loom.providers.register(registration, 'provider');
  const database = await openDatabase(loom.settings);
  for (let start = first; start < first + count; start += PAGES_PER_COMMIT) {
    await new ChangeLog(database).commit(async (commit) => {
      for (let paper = start; paper < Math.min(first + count, start + PAGES_PER_COMMIT); paper++) {
        const url = `${origin}/papers/${paper}`;
        const place = { providerId, scope: 'page', url, extractor: 'embedded', layer: 'stated' } as const;
        await commit.putGraph({ ...place, source: iri(url) }, packGraph(paperAt(url, paper, people)));
      }
    });
  }
  await database.destroy();
}

async function cpuSecondsOf(work: () => Promise<unknown>): Promise<number> {
  const before = usageOf(process.pid).cpuSeconds;
  await work();
  return Number((usageOf(process.pid).cpuSeconds - before).toFixed(2));
}

/** Resolves when the follower has taken in all commits. */
const settled = (loom: Ontoloom) => loom.reasoning.why('schema:Person rdfs:subClassOf schema:Thing');

/** The median cost of crawling a site of one page again, as it was and with another author. */
async function recrawlCosts(loom: Ontoloom): Promise<Record<string, number>> {
  const pageOf = (person: number): string => {
    const author = { '@type': 'Person', name: nameOf(person) };
    const data = { '@context': 'https://schema.org', '@type': 'ScholarlyArticle', name: 'On looms', author };
    return `<title>On looms</title><script type="application/ld+json">${JSON.stringify(data)}</script>`;
  };
  const site = await startSite({ '/': pageOf(0) });
  const registration = { name: 'One page', email: 'owner@one.example', index: site.index };
  const { id } = await loom.providers.register(registration, 'operator');
  const crawl = () => loom.crawls.run(id);
  await crawl();
  let author = 0;
  const crawlChanged = () => {
    site.pages['/'] = pageOf(++author);
    return crawl();
  };
  const costs = {
    'recrawl, unchanged': await medianRun(() => cpuSecondsOf(crawl), Number, RECRAWLS),
    'recrawl, changed': await medianRun(() => cpuSecondsOf(crawlChanged), Number, RECRAWLS),
  };
  await site.close();
  return costs;
}

async function compareMentions(small = 100_000, large = 1_000_000): Promise<void> {
  const rows = [];
  for (const mentions of [small, large]) {
    const pages = mentions / MENTIONS_PER_PAGE;
    const measure = async (loom: Ontoloom) => {
      // A fifth of each one's papers are in both.
      await store(loom, 'north', 0, pages / 2, pages);
      await store(loom, 'south', 0.4 * pages, pages / 2, pages);
      const load = await cpuSecondsOf(() => settled(loom));
      const [{ papers }] = (
        await loom.sparql.select('SELECT (COUNT(*) AS ?papers) { [] a schema:ScholarlyArticle }')
      ).rows;
      const found = { 'papers in truth': 0.9 * pages, found: Number(/\d+/.exec(papers!)![0]) };
      return {
        mentions,
        ...found,
        load,
        ...(await recrawlCosts(loom)),
        MB: Math.round(process.memoryUsage.rss() / 1e6),
      };
    };
    const row = await medianRun(
      () => withLoom(measure),
      ({ load }) => load,
    );
    rows.push({ ...row, 'times the first load': Number((row.load / (rows[0] ?? row).load).toFixed(1)) });
  }
  console.log('CPU-seconds');
  console.table(rows);
}

async function compareProviders(count = 1000): Promise<void> {
  const row = await withLoom(async (loom) => {
    await settled(loom);
    const costs: number[] = [];
    for (let provider = 0; provider < count; provider++) {
      await store(loom, `site-${provider}`, 3 * provider, PAGES_PER_SMALL_PROVIDER, 3 * count);
      costs.push(await cpuSecondsOf(() => settled(loom)));
    }
    const meanOf = (some: number[]): number =>
      Number((some.reduce((sum, cost) => sum + cost) / some.length).toFixed(3));
    const tenth = count / 10;
    const arrivals = {
      'each of the second tenth': meanOf(costs.slice(tenth, 2 * tenth)),
      'each of the last': meanOf(costs.slice(-tenth)),
    };
    return { providers: count, ...arrivals, ...(await recrawlCosts(loom)) };
  });
  console.log('CPU-seconds');
  console.table([row]);
}

const [part = 'mentions', ...words] = process.argv.slice(2);
const run = {
  mentions: () => compareMentions(...words.map(Number)),
  providers: () => compareProviders(...words.map(Number)),
  merges: () => sampleMerges(...words),
}[part];
if (!run) throw new Error('Choose `mentions`, `providers` or `merges`.');
await run();
