/** The peer's extraction. Contexts are cached, and a parser runs only on pages that may hold its syntax. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readability } from '@mozilla/readability';
import jsonld from 'jsonld';
import { parseHTML } from 'linkedom';
import { MicrodataRdfParser } from 'microdata-rdf-streaming-parser';
import { DataFactory, Writer } from 'n3';
import { RdfaParser } from 'rdfa-streaming-parser';

const SCHEMA_CONTEXT = JSON.parse(
  readFileSync(join(process.env.BENCH_DATA, 'schemaorg/schemaorgcontext.jsonld'), 'utf8'),
);
const NOT_IN_IRIS = /[\s<>"{}|^`\\]/;

async function documentLoader(url) {
  if (!url.includes('schema.org')) throw new Error('Offline');
  return { document: SCHEMA_CONTEXT, documentUrl: url, tag: 'static' };
}

async function readJsonLd(text, base) {
  return jsonld.toRDF(JSON.parse(text), { base, documentLoader });
}

/** A parser that throws costs its own triples, and not the page. */
async function readWith(parser, html) {
  return parser.end(html).toArray();
}

export default async function extract({ url, html }) {
  const { document } = parseHTML(html);
  const readings = [...document.querySelectorAll('script[type="application/ld+json"]')].map((script) =>
    readJsonLd(script.textContent, url),
  );
  if (html.includes('itemscope')) readings.push(readWith(new MicrodataRdfParser({ baseIRI: url }), html));
  if (/\s(?:property|typeof)=/.test(html)) {
    readings.push(readWith(new RdfaParser({ baseIRI: url, contentType: 'text/html' }), html));
  }
  readings.push(
    Promise.resolve().then(() => {
      const text = new Readability(document, { serializer: (node) => node }).parse()?.textContent ?? '';
      return [
        DataFactory.quad(
          DataFactory.namedNode(url),
          DataFactory.namedNode('https://schema.org/text'),
          DataFactory.literal(text),
        ),
      ];
    }),
  );

  const writer = new Writer({ format: 'N-Quads' });
  const isWritable = (term) =>
    term.termType === 'Literal' ? /^[a-z-]*$/i.test(term.language ?? '') : !NOT_IN_IRIS.test(term.value);
  return (await Promise.allSettled(readings))
    .flatMap((reading) => reading.value ?? [])
    .filter(
      ({ subject, predicate, object }) =>
        object && predicate.termType === 'NamedNode' && [subject, predicate, object].every(isWritable),
    )
    .map(({ subject, predicate, object }) =>
      writer.quadToString(subject, predicate, object, DataFactory.namedNode(url)),
    )
    .join('');
}
