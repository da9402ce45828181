import { startServer } from './server.js';
import { startSite } from './site.js';

const page = (title, body) =>
  `<!doctype html><html lang="en"><title>${title}</title><body>${body}</body></html>`;
const jsonLd = (item) =>
  `<script type="application/ld+json">${JSON.stringify({ '@context': 'https://schema.org', ...item })}</script>`;
const person = (type, first, last, more = '') =>
  page(
    `${first} ${last}`,
    `<p onto="page:${type}"><span onto="page[firstName=body]">${first}</span> <span onto="page[lastName=body]">${last}</span>
     <a href="mailto:${first.toLowerCase()}@example.org" onto="page[email=href]">Write</a> ${more}</p>`,
  );
const paper = (id, type, title, year, authors) =>
  `<p id="${id}" onto="tag:${type}[title=body; year=${year}; ${authors.map((path) => `author=&quot;${path}&quot;`).join('; ')}]">${title}</p>`;

const PUBLISHER = { '@type': 'Organization', '@id': 'https://press.example/', name: 'Loom Press' };

export const PAGES = {
  '/ada': person('Researcher', 'Ada', 'Núñez', '<a href="/ben" onto="page[cooperatesWith=href]">Ben</a>'),
  '/ben': person('PhDStudent', 'Ben', 'Okafor'),
  '/cy': person('Student', 'Cy', 'Young'),
  '/papers': page(
    'Papers',
    paper('warp', 'Book', 'Warp and weft', 1999, ['/ada']) +
      paper('heddles', 'JournalArticle', 'On heddles', 1998, ['/ada', '/ben']) +
      paper('shuttles', 'WorkshopPaper', 'Flying shuttles', 1995, ['/ben']),
  ),
  '/news': page(
    'A new loom arrives',
    jsonLd({
      '@type': 'NewsArticle',
      headline: 'A new loom arrives',
      datePublished: '2024-05-31',
      author: { '@type': 'Person', name: 'Dee Marsh' },
      publisher: PUBLISHER,
    }) +
      '<h1>A new loom arrives</h1><p>The weavers unpacked a jacquard machine on Friday, and threaded it with silk from 京都市 before the evening came.</p>',
  ),
  '/shop': page(
    'Shop',
    jsonLd({
      '@graph': [
        {
          '@type': 'Product',
          name: 'Shuttle',
          brand: PUBLISHER,
          offers: ['19.90', '25', 'ask'].map((price) => ({ '@type': 'Offer', price, priceCurrency: 'EUR' })),
        },
        { '@type': 'Product', name: 'Spindle' },
        { '@type': 'Event', name: 'Open day', startDate: '2030-03-01' },
      ],
    }) +
      '<p>Every loom needs a shuttle, and a new one arrives in our shop each week, along with spindles and silk.</p>',
  ),
};

/** A server that has harvested a small institute with a shop. */
export async function startInstitute(options = {}) {
  const site = await startSite({ ...PAGES });
  const server = await startServer(options);
  const provider = await server.harvest(site.index, { extractors: ['annotations', 'embedded'] });
  return {
    ...server,
    site,
    provider,
    get: (path, parameters = {}, headers = {}) =>
      server.call('GET', `${path}?${new URLSearchParams(parameters)}`, { headers }),
    /** Rows with the site's own addresses cut down to their paths. */
    local: (value) => JSON.parse(JSON.stringify(value).replaceAll(site.origin, '')),
    async close() {
      await server.close();
      await site.close();
    },
  };
}
