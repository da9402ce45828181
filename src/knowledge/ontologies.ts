import type { OntologyOutline } from '../rdf/ontology-terms.js';

export class Ontologies {
  constructor(_parts: object) {}

  /** Every installed ontology, `schema` included. The same array until one changes. */
  async outlines(): Promise<readonly OntologyOutline[]> {
    return ['ka', 'schema'].map((name) => ({ name, terms: [], prefixes: {} }));
  }
}
