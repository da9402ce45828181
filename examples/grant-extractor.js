// Finds grant numbers, such as WET-2041. To use it, name this file in the `extractorModules` setting.
import { iri, literal, rdf, schema } from 'ontoloom';

/** @type {import('ontoloom').Extractor} */
export default {
  name: 'grants',
  version: 1,
  page(page) {
    const numbers = page.document.body.textContent.match(/WET-\d+/g) ?? [];
    const triples = numbers.flatMap((number) => {
      const grant = iri(`https://grants.example/${number}`);
      return [
        [grant, rdf('type'), schema('Grant')],
        [grant, schema('name'), literal(number)],
        [iri(page.url), schema('mentions'), grant],
      ];
    });
    return { triples };
  },
};
