/**
 * `repair SET`: serves the old design's first pages on loopback, teaches a wrapper, then serves the whole of the
 * new design and crawls again. What verification found at each step goes to standard error.
 */

import { join } from 'node:path';
import type { Ontoloom } from 'ontoloom';
import { valueOf } from 'ontoloom';
import { startSite } from '../../../test/support/site.js';
import type { Reading, Site } from '../../wrappers/sites.js';
import { sitesIn, withOntoloom } from '../../wrappers/sites.js';

const EXAMPLES = 3;
export const PAGES_SEEN_BEFORE = 22;
const FIELDS = 'urn:example:field:';

export default function predict([set]: string[]): AsyncIterable<Reading> {
  const redesigned = [...sitesIn(join(set!, 'after'))];
  const work = async function* (loom: Ontoloom) {
    for (const before of sitesIn(join(set!, 'before'))) {
      yield* followRedesign(
        loom,
        before,
        redesigned.find(({ name }) => name === before.name)!,
      );
    }
  };
  return withOntoloom(work, { allowHosts: ['127.0.0.1'], crawlDelayMs: 0 });
}

async function* followRedesign(loom: Ontoloom, before: Site, after: Site): AsyncGenerator<Reading> {
  const web = await startSite();
  const pathOf = ({ id }: { id: string }) => `/pages/${id}`;
  const serve = (pages: Site['pages'], suffix = '') =>
    Object.assign(web.pages, Object.fromEntries(pages.map((page) => [pathOf(page), page.body + suffix])));
  try {
    const known = before.pages.slice(0, PAGES_SEEN_BEFORE);
    serve(known);
    const registration = {
      name: before.name,
      email: 'owner@example.org',
      index: web.index,
      extractors: ['wrappers'],
    };
    const { id } = await loom.providers.register(registration, 'operator');
    const crawl = async (step: string) => {
      await loom.crawls.run(id);
      for (const { status, faults, repairs } of await loom.wrappers.list(id)) {
        const flagged = {
          broken: faults.map(({ field }) => field),
          repaired: repairs.flatMap(({ fields }) => fields),
        };
        console.error(JSON.stringify({ site: before.name, step, status, ...flagged }));
      }
    };
    await crawl('first');

    const examples = before
      .examples(EXAMPLES)
      .map((example, index) => ({ ...example, url: web.origin + pathOf(known[index]!) }));
    const names = Object.keys(examples[0]!.values!);
    // The scorer compares texts, so dates must stay as the pages write them.
    const fields = Object.fromEntries(
      names.map((name) => [name, { property: FIELDS + name, type: 'text' as const }]),
    );
    await loom.wrappers.save(
      id,
      'item',
      (await loom.wrappers.learn({ name: 'item', examples, fields }, id)).text,
    );
    await crawl('taught');
    // A comment makes the crawl read and verify the pages again.
    serve(known, '<!-- -->');
    await crawl('unchanged');
    serve(after.pages);
    await crawl('redesigned');

    const { rows } = await loom.sparql.select(
      `SELECT * { ?thing ?property ?value FILTER STRSTARTS(STR(?property), "${FIELDS}") }`,
    );
    for (const page of after.pages) {
      const own = rows.filter(({ thing }) => thing === `<${web.origin}${pathOf(page)}#item>`);
      const valuesOf = (name: string) =>
        own.filter(({ property }) => property === `<${FIELDS}${name}>`).map(({ value }) => valueOf(value!));
      yield {
        site: after.name,
        id: page.id,
        fields: Object.fromEntries(names.map((name) => [name, valuesOf(name)])),
      };
    }
    await loom.providers.delete(id);
  } finally {
    await web.close();
  }
}
