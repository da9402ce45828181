/** The operator's SHACL shapes. A page that violates one gets a diagnostic, and keeps its facts. */

import { Problem } from '../problem.js';
import { RDF_MEDIA_TYPES } from '../rdf/formats.js';
import { readRdf } from '../rdf/read.js';
import { PREFIXES } from '../rdf/vocabulary.js';
import type { Documents } from '../store/documents.js';

export class Shapes {
  constructor(private readonly parts: { documents: Documents }) {}

  async list(): Promise<string[]> {
    return (await this.parts.documents.list('shapes')).map(({ name }) => name);
  }

  /** As Turtle. */
  async get(name: string): Promise<string> {
    const shapes = await this.parts.documents.find('shapes', name);
    if (!shapes) throw notFound(name);
    return shapes.text;
  }

  /** A running server then checks the kept pages again. */
  async put(name: string, turtle: string): Promise<void> {
    const { triples } = await readRdf(turtle, RDF_MEDIA_TYPES.turtle, 'urn:ontoloom:shapes:');
    if (!triples.some(([, predicate]) => predicate.startsWith(`<${PREFIXES.sh}`))) {
      throw new Problem(
        'invalid',
        `This Turtle holds no SHACL shape: it uses no property of ${PREFIXES.sh}.`,
      );
    }
    await this.parts.documents.put('shapes', { name, mediaType: RDF_MEDIA_TYPES.turtle, text: turtle });
  }

  async delete(name: string): Promise<void> {
    if (!(await this.parts.documents.delete('shapes', name))) throw notFound(name);
  }
}

function notFound(name: string): Problem {
  return new Problem('not-found', `There are no shapes named "${name}".`);
}
