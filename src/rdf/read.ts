/** Reads RDF documents. Each parser is loaded when its syntax first comes. */
import type * as RdfJs from '@rdfjs/types';
import { messageOf, Problem } from '../problem.js';
import type { RdfMediaType } from './formats.js';
import { RDF_MEDIA_TYPES } from './formats.js';
import { tripleFromRdfJs } from './rdfjs.js';
import type { Triple } from './term.js';

export interface RdfDocument {
  /** The triples of all its graphs. */
  readonly triples: Triple[];
  readonly prefixes: Record<string, string>;
}

export async function readRdf(text: string, mediaType: RdfMediaType, baseUrl: string): Promise<RdfDocument> {
  const prefixes: Record<string, string> = {};
  try {
    let quads: RdfJs.BaseQuad[];
    if (mediaType === RDF_MEDIA_TYPES.rdfxml) {
      const { RdfXmlParser } = await import('rdfxml-streaming-parser');
      quads = [];
      for await (const quad of new RdfXmlParser({ baseIRI: baseUrl }).end(text))
        quads.push(quad as RdfJs.Quad);
    } else {
      const { Parser } = await import('n3');
      const parser = new Parser({ format: mediaType, baseIRI: baseUrl });
      quads = parser.parse(text, null, (prefix, namespace) => void (prefixes[prefix] = namespace.value));
    }
    return { triples: quads.map(tripleFromRdfJs), prefixes };
  } catch (error) {
    throw new Problem('invalid', `This is not valid ${mediaType}: ${messageOf(error)}`);
  }
}
