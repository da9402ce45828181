/** Writes RDF as a stream, batch by batch, with every literal as it was read. */

import type * as RdfJs from '@rdfjs/types';
import { getOrInsert } from '../collections/get-or-insert.js';
import type { RdfMediaType } from './formats.js';
import { RDF_MEDIA_TYPES } from './formats.js';
import { toLine } from './lines.js';
import { RDF_XML_END, RDF_XML_START, toRdfXml } from './rdf-xml-syntax.js';
import { toRdfJs } from './rdfjs.js';
import type { Quad, Term, Triple } from './term.js';
import { datatypeOf, isIri, isLiteral, languageOf, valueOf } from './term.js';
import { PREFIXES, rdf, xsd } from './vocabulary.js';

type Batch = readonly (Triple | Quad)[];
type Batches = AsyncIterable<Batch> | Iterable<Batch>;

/** Whether the syntax is written with named graphs. */
export function holdsGraphs(mediaType: RdfMediaType): boolean {
  return mediaType === RDF_MEDIA_TYPES.nquads || mediaType === RDF_MEDIA_TYPES.trig;
}

export async function* writeRdf(batches: Batches, mediaType: RdfMediaType): AsyncGenerator<string> {
  switch (mediaType) {
    case RDF_MEDIA_TYPES.nquads:
    case RDF_MEDIA_TYPES.ntriples:
      for await (const batch of batches) yield batch.map((statement) => `${toLine(statement)}\n`).join('');
      return;
    case RDF_MEDIA_TYPES.turtle:
    case RDF_MEDIA_TYPES.trig:
      return yield* writeTurtle(batches, mediaType);
    case RDF_MEDIA_TYPES.jsonld:
      return yield* writeJsonLd(batches);
    case RDF_MEDIA_TYPES.rdfxml:
      yield RDF_XML_START;
      for await (const batch of batches) yield batch.map(toRdfXml).join('');
      yield RDF_XML_END;
  }
}

async function* writeTurtle(batches: Batches, format: RdfMediaType): AsyncGenerator<string> {
  const { DataFactory, Writer } = await import('n3');
  const pieces: string[] = [];
  const sink = { write: (piece: string) => pieces.push(forOwlApi(piece)) };
  const writer = new Writer(sink, { format, prefixes: PREFIXES, end: false });
  for await (const batch of batches) {
    for (const statement of batch) {
      const terms = statement.map((term) => toRdfJs(term, DataFactory));
      writer.addQuad(DataFactory.quad(...(terms as Parameters<RdfJs.DataFactory['quad']>)));
    }
    yield pieces.splice(0).join('');
  }
  writer.end();
  yield pieces.join('');
}

/** The OWL API takes the dot after a number for a decimal point, and does not know the escape `\U`. */
function forOwlApi(piece: string): string {
  const unescaped = piece.replace(/\\(?:\\|U([\da-f]{8}))/gi, (escape, code?: string) =>
    code ? String.fromCodePoint(Number.parseInt(code, 16)) : escape,
  );
  return piece.startsWith('.\n') ? ` ${unescaped}` : unescaped;
}

/** Expanded JSON-LD. A subject may have several node objects, which readers merge. */
async function* writeJsonLd(batches: Batches): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const batch of batches) {
    const nodes = new Map<Term, Record<string, unknown[]>>();
    for (const [subject, predicate, object] of batch) {
      const node = getOrInsert(nodes, subject, () => ({}));
      if (predicate === rdf('type') && !isLiteral(object)) (node['@type'] ??= []).push(idOf(object));
      else (node[valueOf(predicate)] ??= []).push(jsonLdValue(object));
    }
    if (nodes.size === 0) continue;
    yield (
      separator +
      [...nodes].map(([subject, node]) => `\n${JSON.stringify({ '@id': idOf(subject), ...node })}`).join(',')
    );
    separator = ',';
  }
  yield '\n]\n';
}

function idOf(term: Term): string {
  return isIri(term) ? valueOf(term) : term;
}

function jsonLdValue(term: Term): object {
  if (!isLiteral(term)) return { '@id': idOf(term) };
  const language = languageOf(term);
  const datatype = language || datatypeOf(term) === xsd('string') ? undefined : valueOf(datatypeOf(term));
  return { '@value': valueOf(term), '@language': language, '@type': datatype };
}
