/** Reads RDF documents. Each parser is loaded when its syntax first comes. */

import type * as RdfJs from '@rdfjs/types';
import type { Diagnostic } from '../problems/diagnostic.js';
import { Problem } from '../problems/problem.js';
import type { RdfMediaType } from './formats.js';
import { RDF_MEDIA_TYPES } from './formats.js';
import type { JsonLdOptions } from './json-ld.js';
import { parseKeepingDigits } from './json-numbers.js';
import { tripleFromRdfJs } from './rdfjs.js';
import { syntaxProblem } from './syntax-problem.js';
import type { Triple } from './term.js';

export interface RdfDocument {
  /** The triples of all its graphs. */
  readonly triples: Triple[];
  readonly prefixes: Record<string, string>;
  /** What the syntax allowed, but gave no triple. */
  readonly diagnostics?: readonly Diagnostic[];
}

export async function readRdf(
  text: string,
  mediaType: RdfMediaType,
  baseUrl: string,
  options: Omit<JsonLdOptions, 'baseUrl'> = {},
): Promise<RdfDocument> {
  try {
    if (mediaType === RDF_MEDIA_TYPES.jsonld) return await readJsonLd(text, { ...options, baseUrl });
    if (mediaType === RDF_MEDIA_TYPES.rdfxml) return await readRdfXml(text, baseUrl);
    const { Parser } = await import('n3');
    const prefixes: Record<string, string> = {};
    const parser = new Parser({ format: mediaType, baseIRI: baseUrl });
    const quads = parser.parse(text, null, (prefix, namespace) => void (prefixes[prefix] = namespace.value));
    return { triples: quads.map(tripleFromRdfJs), prefixes };
  } catch (error) {
    if (error instanceof Problem && error.kind !== 'invalid') throw error;
    throw syntaxProblem(error, mediaType);
  }
}

/** The name of an XML document's first element. */
export function xmlRootOf(text: string): string | undefined {
  for (const [, name] of text.matchAll(/<!--.*?(?:-->|$)|<([^\s?!/>]+)/gs)) if (name) return name;
  return undefined;
}

async function readRdfXml(text: string, baseUrl: string): Promise<RdfDocument> {
  // Read as RDF/XML, this syntax would give triples that mean nothing, and no error.
  if (
    /^(?:\w+:)?Ontology$/.test(xmlRootOf(text) ?? '') &&
    /<(?:\w+:)?\w+\s+(?:abbreviatedIRI|IRI)\s*=/.test(text)
  ) {
    throw new Problem('invalid', 'It is OWL/XML. Save the ontology as RDF/XML or Turtle.');
  }
  const { RdfXmlParser } = await import('rdfxml-streaming-parser');
  const parser = new RdfXmlParser({ baseIRI: baseUrl, trackPosition: true, validateUri: false });
  const triples: Triple[] = [];
  for await (const quad of parser.end(text)) triples.push(tripleFromRdfJs(quad as RdfJs.Quad));
  // The parser does not notice a document that is cut off.
  const root = xmlRootOf(text);
  if (!root || !(text.includes(`</${root}`) || /^[^>]*\/>/.test(text.slice(text.indexOf(`<${root}`))))) {
    throw new Problem('invalid', 'It ends before its root element does.');
  }
  const declarations = [...text.matchAll(/\sxmlns:([\w.-]+)\s*=\s*["']([a-z]+:[^"'&]*)["']/g)];
  return { triples, prefixes: Object.fromEntries(declarations.map(([, name, value]) => [name!, value!])) };
}

async function readJsonLd(text: string, options: JsonLdOptions): Promise<RdfDocument> {
  const json = parseKeepingDigits(text);
  if (typeof json !== 'object' || json === null) {
    throw new Problem('invalid', 'It must be an object or an array.');
  }
  const { JsonLdReader } = await import('./json-ld.js');
  const reader = new JsonLdReader(options);
  const diagnostics = await reader.read(json);
  const terms = ['@context' in json ? json['@context'] : []]
    .flat()
    .flatMap((part) => Object.entries(part ?? {}));
  const prefixes = terms.filter(
    ([name, value]) => /^[a-z]/i.test(name) && /^\w+:.*[/#:]$/.test(String(value)),
  );
  return {
    triples: reader.triples,
    prefixes: Object.fromEntries(prefixes) as Record<string, string>,
    diagnostics,
  };
}
