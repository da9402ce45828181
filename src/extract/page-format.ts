/** Decides how to read a document. Servers often say only "text" or "bytes", and files say nothing. */

import { extname } from 'node:path';
import { Problem } from '../problems/problem.js';
import type { RdfMediaType } from '../rdf/formats.js';
import { isRdfMediaType, RDF_MEDIA_TYPES, RDF_MEDIA_TYPES_BY_EXTENSION } from '../rdf/formats.js';
import { xmlRootOf } from '../rdf/read.js';

export type PageMediaType =
  | 'text/html'
  | 'application/xhtml+xml'
  | 'application/xml'
  | 'text/plain'
  | RdfMediaType;

const VAGUE_TYPES = new Set(['', 'text/plain', 'application/octet-stream', 'binary/octet-stream']);
const OLDER_TURTLE_TYPES = new Set(['application/x-turtle', 'text/n3']);

/** Enough to get past an XML prolog with its comments and entities. */
const OPENING_LENGTH = 8192;

export function mediaTypeOf(contentType: string | undefined, url: string, source: string): PageMediaType {
  const declared = /^[^;,]*/
    .exec(contentType ?? '')![0]
    .trim()
    .toLowerCase();
  const opening = source.slice(0, OPENING_LENGTH).trimStart();
  if (opening.startsWith('%PDF-')) throw unsupported('a PDF file');
  if (declared === 'text/html' || declared === 'application/xhtml+xml') return declared;
  if (isRdfMediaType(declared)) return declared;
  if (OLDER_TURTLE_TYPES.has(declared)) return RDF_MEDIA_TYPES.turtle;
  if (/^(?!image).*[/+]xml$/.test(declared)) return xmlTypeOf(opening);

  const named = RDF_MEDIA_TYPES_BY_EXTENSION[extname(new URL(url).pathname).toLowerCase()];
  const isJsonLd =
    /^[[{]/.test(opening) && (named === RDF_MEDIA_TYPES.jsonld || /"@(?:context|type|graph)"/.test(source));
  if (isJsonLd && (declared.endsWith('json') || VAGUE_TYPES.has(declared))) return RDF_MEDIA_TYPES.jsonld;
  if (!VAGUE_TYPES.has(declared)) throw unsupported(declared);
  if (opening.includes('\0')) throw unsupported('binary data, or UTF-16 without a byte order mark');
  if (named) return named;
  if (opening.startsWith('<?xml')) return xmlTypeOf(opening);
  return declared === '' || opening.startsWith('<') ? 'text/html' : 'text/plain';
}

function xmlTypeOf(opening: string): PageMediaType {
  const root = xmlRootOf(opening) ?? '';
  if (/(?:^|:)RDF$/.test(root)) return RDF_MEDIA_TYPES.rdfxml;
  return root.toLowerCase() === 'html' ? 'application/xhtml+xml' : 'application/xml';
}

function unsupported(what: string): Problem {
  const message = `This is ${what}, which cannot be read. Only HTML, XML, plain text and RDF documents give facts.`;
  return new Problem('unsupported-media-type', message);
}
