import type { OntologyOutline } from '../rdf/ontology-terms.js';
import type { ChangeLog } from '../store/change-log.js';
import type { Documents } from '../store/documents.js';
import { outlineOf, readOntologies } from './installed-ontologies.js';
import type { Knowledge } from './knowledge.js';

/** The operator's ontologies. */
export class Ontologies {
  #outlines: { readonly texts: string; readonly value: Promise<OntologyOutline[]> } | undefined;

  constructor(private readonly parts: { documents: Documents; log: ChangeLog; knowledge: Knowledge }) {}

  /** Every installed ontology, `schema` included. The same array until one changes. */
  async outlines(): Promise<readonly OntologyOutline[]> {
    const { documents } = this.parts;
    const texts = JSON.stringify(await documents.list('ontology'));
    if (this.#outlines?.texts !== texts)
      this.#outlines = { texts, value: readOntologies(documents).then((all) => all.map(outlineOf)) };
    return this.#outlines.value;
  }
}
