import type { ChangeReader, ChangesQuery } from 'ontoloom';
import { linesOf, titleOf } from '../../../dist/api/change-words.js';
import { harvest } from '../../crawl/harvest.js';
import type { TestServer } from '../../support/server.js';
import type { Site } from '../../support/site.js';

export const human = (name: string, more: object = {}) => ({ '@type': 'Person', name, ...more });

export function pageOf(title: string, ...things: object[]) {
  const data = JSON.stringify({ '@context': 'https://schema.org', '@graph': things });
  return `<title>${title}</title><script type="application/ld+json">${data.replaceAll('<', '\\u003c')}</script>`;
}

/** Pages that never change, so that no edit of the others looks like an outage. */
export const STEADY_PAGES = Object.fromEntries(
  ['about', 'contact', 'travel'].map((name) => [`/${name}`, pageOf(name, { '@type': 'Place', name })]),
);

/** Harvests a site, and gives the ways to edit it and to read its changes. */
export async function labOf(server: TestServer, site: Site, choices: object = {}) {
  const provider = await harvest(server, site.index, choices);
  const list = (query: ChangesQuery = {}, reader?: ChangeReader) =>
    server.loom.changes.list({ provider: provider.id, ...query }, reader);
  /** Each change as one line. */
  const told = async (query?: ChangesQuery, reader?: ChangeReader) =>
    (await list(query, reader)).changes.map((change) => [titleOf(change), ...linesOf(change)].join(' | '));
  return {
    ...provider,
    list,
    told,
    /** Replaces or removes pages, crawls, and tells what that crawl changed. */
    edit: async (pages: Record<string, string | undefined>) => {
      for (const [path, page] of Object.entries(pages)) {
        if (page === undefined) delete site.pages[path];
        else site.pages[path] = page;
      }
      return told({ since: (await provider.crawl()).createdAt });
    },
  };
}
