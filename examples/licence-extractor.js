// States the licence that a page links to. To use it, name this file in the `extractorModules` setting.
import { iri, schema } from 'ontoloom';

/** @type {import('ontoloom').Extractor} */
export default {
  name: 'licence',
  version: 1,
  page(page) {
    const links = page.document.querySelectorAll('a[rel~="license"][href], link[rel~="license"][href]');
    const triples = [...links].map((link) => {
      const licence = new URL(link.getAttribute('href'), page.baseUrl);
      return [iri(page.url), schema('license'), iri(licence.href)];
    });
    return { triples };
  },
};
