/** A real site is edited as its owner would, and the feed must tell that and no more. */

import { expect, test } from 'vitest';
import { pagesOfSite } from '../../bench/whole-sites.js';
import { serverOf, siteOf } from '../crawl/harvest.js';
import { entriesIn } from '../support/feed.js';
import type { Site } from '../support/site.js';

function edit(site: Site, path: string, pattern: RegExp, replace: (found: string) => string) {
  const before = (site.pages[path] as Buffer).toString();
  const after = before.replace(pattern, replace);
  expect(after).not.toBe(before);
  site.pages[path] = Buffer.from(after);
}

/** The feeds after the edits: with the provider's token, and without. */
async function feedsAfter(name: string, editAll: (site: Site) => void) {
  const [server, site] = [await serverOf(), await siteOf()];
  Object.assign(site.pages, pagesOfSite(name, site.origin));
  const { id, token } = await server.harvest(site.index, { name });
  editAll(site);
  await server.crawl(id);
  const [own, open] = await Promise.all(
    [token, undefined].map(async (each) => {
      const entries = entriesIn((await server.call('GET', '/api/changes.atom', { token: each })).text);
      return Object.fromEntries(entries.map(({ title, lines }) => [title, lines.slice(1)]));
    }),
  );
  return { own, open };
}

test('a lab adds a paper, changes a role and removes the page of a former member', async () => {
  const title = 'Tidal rhythms in the gene expression of marsh grasses';
  const { own, open } = await feedsAfter('greenelab', (site) => {
    const firstPaper = /<div class="citation-container">.*?(?=<div class="citation-container">)/s;
    edit(site, '/research/', firstPaper, (entry) => {
      const copy = entry
        .replaceAll(/HetNetEX[^"<\n]*/g, title)
        .replaceAll(/hccfr7|10\.64898[^<]*/g, '10.5555/tides.1')
        .replace(/Tusharkanti Ghosh.*/, 'Odile Fenwick, C. S. Greene, Milton Pividori');
      return copy + entry;
    });
    const promote = (text: string) => text.replace('Postdoctoral Researcher', 'Assistant Professor');
    edit(site, '/members/milton-pividori.html', /Postdoctoral Researcher/g, promote);
    edit(site, '/team/', /Milton Pividori\s*<\/span>\s*<span[^>]*>[^<]*/, promote);
    delete site.pages['/members/halie-rando.html'];
  });

  const paper = `New: ${title} (Publication)`;
  const added = [paper, 'New: Odile Fenwick (Person)', 'Changed: Milton Pividori (Person)'];
  expect(Object.keys(own).sort()).toEqual(
    [
      ...added,
      'Gone: Halie Rando | Postdoctoral Researcher | Alumni | The Greene Lab (Web page)',
      // She stays as an author, without what her page said. The other three were named only in its prose.
      'Changed: Halie M. Rando (Person)',
      'Gone: Halie',
      'Gone: Department of Computer Science (Organization)',
      'Gone: Illinois Informatics Institute (Organization)',
    ].sort(),
  );
  expect(own[paper]).toContainEqual(expect.stringMatching(/^Author: .*Greene.*Pividori.*Fenwick$/));
  expect(own['Changed: Milton Pividori (Person)']).toEqual([
    'Job title: Assistant Professor (was Postdoctoral Researcher)',
  ]);
  expect(own['Changed: Halie M. Rando (Person)'].filter((line) => !line.includes(': no longer '))).toEqual(
    [],
  );

  expect(Object.keys(open).sort()).toEqual(added.sort());
  expect(JSON.stringify(open)).not.toMatch(/halie|postdoc/i);
});
