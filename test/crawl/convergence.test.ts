/** The promise of the whole crawl: whatever happened before, the graph is that of the site as it is. */

import fc from 'fast-check';
import { Ontoloom } from 'ontoloom';
import { expect, test } from 'vitest';
import { TEST_SETTINGS } from '../support/server.js';
import {
  answer,
  datedSitemap,
  exportOf,
  folderOf,
  harvest,
  NOTICE,
  redirect,
  scheduledCrawl,
  siteOf,
} from './harvest.js';
import type { Look } from './outages.js';
import { landingPages, OUTAGES, staffPage } from './outages.js';

/** More than a site's sample, so that pages enter and leave it. */
const PAGE_COUNT = 20;
const PATHS = Array.from({ length: PAGE_COUNT + 5 }, (_, number) => `/${number}`);
const SITE_OUTAGES = {
  'index fails': { '/index.txt': 500 },
  'index is empty': { '/index.txt': '' },
  'robots fail': { '/robots.txt': 503 },
};
const PAGE_OUTAGES: typeof OUTAGES = {
  ...OUTAGES,
  fails: () => 503,
  'is gone': () => 404,
  'is a bare notice': () => NOTICE,
};

const edit = fc.record({
  path: fc.constantFrom(...PATHS),
  kind: fc.constantFrom('edit', 'edit', 'unlist', 'gone', 'shrink', 'noindex', 'redirect', 'zip'),
  version: fc.nat(3),
});
const outage = fc.record({
  kind: fc.constantFrom(...Object.keys(SITE_OUTAGES), ...Object.keys(PAGE_OUTAGES)),
  /** Of the most pages that may be spared while it still hits over half. */
  sparedShare: fc.constantFrom(0, 0.5, 1),
  /** A scheduled crawl asks only for the pages with a new `lastmod`. */
  duePages: fc.option(fc.integer({ min: 1, max: 3 }), { freq: 2 }),
});
const round = fc.record({
  edits: fc.array(edit, { maxLength: 8, size: 'max' }),
  outage: fc.option(outage, { freq: 4 }),
  isPurge: fc.nat(5).map((number) => number === 0),
  restartsAfter: fc.option(fc.integer({ min: 1, max: PAGE_COUNT }), { freq: 2 }),
});

const nameAt = (address: string, version = 0) => `Weaver${address.slice(1)}v${version}`;
const pageOf = (look: Look, address: string, version: number) =>
  staffPage(look, nameAt(address, version), version + 2);

function answerFor(look: Look, { path: address, kind, version }) {
  return {
    edit: pageOf(look, address, version),
    gone: 404,
    shrink: `<title>Left</title><p>${nameAt(address)} has left us.`,
    noindex: pageOf(look, address, version) + '<meta name=robots content=noindex>',
    redirect: redirect(`/moved/${version}`),
    zip: answer(200, { 'content-type': 'application/zip' }, 'PK'),
  }[kind];
}

/** All but the timestamps. */
async function factsOf(loom: Ontoloom) {
  const lines = (await exportOf(loom)).split('\n');
  return lines.filter((line) => !line.includes('XMLSchema#dateTime')).sort();
}

test.each([
  { hasMarkup: true, seed: 1 },
  { hasMarkup: false, seed: 2 },
])(
  'each healthy crawl gives the graph of a fresh harvest, and no outage removes a fact (markup: $hasMarkup)',
  async (look) => {
    const options = { ...TEST_SETTINGS, extractionWorkers: 1, data: folderOf() };
    const site = await siteOf();
    const open = async () => {
      const opened = await Ontoloom.open(options);
      await opened.start();
      return opened;
    };
    let loom = await open();
    const fresh = await Ontoloom.open({ ...options, data: folderOf() });
    const lastmods: Record<string, string> = {};
    let changes = 0;
    const touch = (address: string) => (lastmods[address] = new Date(++changes * 1000).toISOString());

    function serve(pages: object) {
      const moved = [0, 1, 2, 3].map((version) => [`/moved/${version}`, pageOf(look, '/moved', version)]);
      const index = datedSitemap(
        Object.fromEntries(Object.keys(pages).map((address) => [address, lastmods[address]])),
      );
      for (const address of Object.keys(site.pages)) delete site.pages[address];
      Object.assign(
        site.pages,
        Object.fromEntries(moved),
        landingPages(look, PATHS),
        { '/index.txt': index },
        pages,
      );
    }

    async function sufferOutage(id: string, pages: object, { kind, sparedShare, duePages }) {
      const before = await factsOf(loom);
      const { pages: known } = await loom.crawls.pages(id);
      const withFacts = known
        .filter(({ factCount }) => factCount > 0)
        .map(({ url }) => new URL(url).pathname);
      const mostSpared = withFacts.length > 3 ? Math.floor((withFacts.length - 1) / 2) : 0;
      const spared = withFacts.splice(0, mostSpared * sparedShare);
      withFacts.slice(0, duePages ?? 0).forEach(touch);
      serve(pages);
      Object.assign(site.pages, SITE_OUTAGES[kind]);
      for (const address of Object.keys(pages).filter(
        (one) => kind in PAGE_OUTAGES && !spared.includes(one),
      )) {
        site.pages[address] = PAGE_OUTAGES[kind](look, nameAt(address), address);
      }
      await (duePages ? scheduledCrawl({ loom }, id) : loom.crawls.run(id));
      const after = new Set(await factsOf(loom));
      expect(before.filter((fact) => !after.has(fact))).toEqual([]);
    }

    async function crawlThrough(id: string, restartsAfter: number | null) {
      if (restartsAfter === null) {
        await scheduledCrawl({ loom }, id);
      } else {
        site.requests.length = 0;
        await loom.crawls.request(id);
        await expect
          .poll(() => site.requests.length, { interval: 2, timeout: 60_000 })
          .toBeGreaterThanOrEqual(restartsAfter);
        await loom.close();
        loom = await open();
        await loom.crawls.run(id);
      }
      if ((await loom.crawls.status(id)).heldRemoval) await loom.crawls.confirmRemoval(id);
    }

    const property = fc.asyncProperty(fc.array(round, { minLength: 5, maxLength: 5 }), async (rounds) => {
      const pages: Record<string, unknown> = Object.fromEntries(
        PATHS.slice(0, PAGE_COUNT).map((address) => [address, pageOf(look, address, 0)]),
      );
      PATHS.forEach(touch);
      serve(pages);
      const { id } = await harvest({ loom }, site.index, { extractors: null });

      for (const { edits, outage: drawn, isPurge, restartsAfter } of rounds) {
        if (drawn) await sufferOutage(id, pages, drawn);
        const purged = isPurge ? Object.keys(pages).slice(6) : [];
        for (const change of [...purged.map((path) => ({ path, kind: 'gone', version: 0 })), ...edits]) {
          if (change.kind === 'unlist') delete pages[change.path];
          else pages[change.path] = answerFor(look, change);
          touch(change.path);
        }
        serve(pages);
        // The crawl after an outage is a scheduled one, which must not trust what it saw then.
        await crawlThrough(
          id,
          drawn ? null : restartsAfter && Math.min(restartsAfter, Object.keys(pages).length),
        );

        await harvest({ loom: fresh }, site.index, { extractors: null });
        expect(await factsOf(loom)).toEqual(await factsOf(fresh));
        await fresh.providers.delete(id);
      }
      await loom.providers.delete(id);
    });
    const seed = Number(process.env.SEED ?? 0) + look.seed;
    await fc
      .assert(property, { seed, numRuns: Number(process.env.RUNS ?? 1), endOnFailure: true })
      .finally(() => Promise.all([loom.close(), fresh.close()]));
  },
);
