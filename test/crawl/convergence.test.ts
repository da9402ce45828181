/** The promise of the whole crawl: whatever happened before, the graph is that of the site as it is. */

import fc from 'fast-check';
import { Ontoloom } from 'ontoloom';
import { expect, test } from 'vitest';
import { TEST_SETTINGS } from '../support/server.js';
import { answer, exportOf, folderOf, harvest, NOTICE, person, redirect, siteOf } from './harvest.js';

/** More than a site's sample, so that pages enter and leave it. */
const PAGE_COUNT = 20;
const OUTAGES = ['index fails', 'index empty', 'robots fail', 'pages fail', 'pages 404', 'notice'] as const;

const path = fc.nat(PAGE_COUNT + 4).map((number) => `/${number}`);
const edit = fc.record({
  path,
  kind: fc.constantFrom('edit', 'edit', 'unlist', 'gone', 'shrink', 'noindex', 'redirect', 'pdf'),
  version: fc.nat(3),
});
const round = fc.record({
  edits: fc.array(edit, { maxLength: 8, size: 'max' }),
  outage: fc.option(fc.constantFrom(...OUTAGES), { freq: 3 }),
  isPurge: fc.nat(5).map((number) => number === 0),
  restartsAfter: fc.option(fc.integer({ min: 1, max: PAGE_COUNT }), { freq: 2 }),
});

function pageOf(address: string, version: number) {
  const name = `Weaver${address.slice(1)}v${version}`;
  const story = `<p>${name} works for the Guild of Weavers in Lyon, and has woven ${version + 2} carpets this year.</p>`;
  return person(
    name,
    `<nav><a href=/0>Home</a> <a href=/1>Team</a></nav><main><h1>${name}</h1>${story}</main>`,
  );
}

function answerFor({ path: address, kind, version }) {
  return {
    edit: pageOf(address, version),
    gone: 404,
    shrink: '<title>Left</title><p>Has left us.',
    noindex: pageOf(address, version) + '<meta name=robots content=noindex>',
    redirect: redirect(`/moved/${version}`),
    pdf: answer(200, { 'content-type': 'application/pdf' }, '%PDF-'),
  }[kind];
}

/** All but the timestamps. */
async function factsOf(loom: Ontoloom) {
  const lines = (await exportOf(loom)).split('\n');
  return lines.filter((line) => !line.includes('XMLSchema#dateTime')).sort();
}

test('after each healthy crawl the graph is that of a fresh harvest, and no outage removes a fact', async () => {
  const options = { ...TEST_SETTINGS, extractionWorkers: 1, data: folderOf() };
  const site = await siteOf();
  let loom = await Ontoloom.open(options);
  const fresh = await Ontoloom.open({ ...options, data: folderOf() });

  function serve(pages: object) {
    const moved = Object.fromEntries(
      [0, 1, 2, 3].map((version) => [`/moved/${version}`, pageOf('/moved', version)]),
    );
    for (const address of Object.keys(site.pages)) delete site.pages[address];
    Object.assign(site.pages, moved, { '/index.txt': Object.keys(pages).join('\n') }, pages);
  }

  async function crawlThrough(id: string, restartsAfter: number | null) {
    if (restartsAfter !== null) {
      site.requests.length = 0;
      await loom.crawls.request(id);
      await expect
        .poll(() => site.requests.length, { interval: 2, timeout: 60_000 })
        .toBeGreaterThanOrEqual(restartsAfter);
      await loom.close();
      loom = await Ontoloom.open(options);
    }
    await loom.crawls.run(id);
    if ((await loom.crawls.status(id)).heldRemoval) await loom.crawls.confirmRemoval(id);
  }

  const property = fc.asyncProperty(fc.array(round, { minLength: 5, maxLength: 5 }), async (rounds) => {
    const pages: Record<string, unknown> = Object.fromEntries(
      Array.from({ length: PAGE_COUNT }, (_, number) => [`/${number}`, pageOf(`/${number}`, 0)]),
    );
    serve(pages);
    const { id } = await harvest({ loom }, site.index, { extractors: null });

    for (const { edits, outage, isPurge, restartsAfter } of rounds) {
      if (outage) {
        const before = await factsOf(loom);
        const everyPage = (reply) =>
          Object.fromEntries(Object.keys(pages).map((address) => [address, reply]));
        serve(pages);
        Object.assign(
          site.pages,
          {
            'index fails': { '/index.txt': 500 },
            'index empty': { '/index.txt': '' },
            'robots fail': { '/robots.txt': 503 },
            'pages fail': everyPage(503),
            'pages 404': everyPage(404),
            notice: everyPage(NOTICE),
          }[outage],
        );
        await loom.crawls.run(id);
        expect(await factsOf(loom)).toEqual(expect.arrayContaining(before));
      }
      if (isPurge) for (const address of Object.keys(pages).slice(6)) pages[address] = 404;
      for (const change of edits) {
        if (change.kind === 'unlist') delete pages[change.path];
        else pages[change.path] = answerFor(change);
      }
      serve(pages);
      await crawlThrough(id, restartsAfter && Math.min(restartsAfter, Object.keys(pages).length));

      await harvest({ loom: fresh }, site.index, { extractors: null });
      expect(await factsOf(loom)).toEqual(await factsOf(fresh));
      await fresh.providers.delete(id);
    }
    await loom.providers.delete(id);
  });
  const seed = Number(process.env.SEED ?? 1);
  await fc
    .assert(property, { seed, numRuns: Number(process.env.RUNS ?? 1), endOnFailure: true })
    .finally(() => Promise.all([loom.close(), fresh.close()]));
});
