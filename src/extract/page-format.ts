/** Decides how to read a document. Servers often say only "text" or "bytes", and files say nothing. */

import { extname } from 'node:path';
import { Problem } from '../problems/problem.js';
import type { RdfMediaType } from '../rdf/formats.js';
import { isRdfMediaType, RDF_MEDIA_TYPES, RDF_MEDIA_TYPES_BY_EXTENSION } from '../rdf/formats.js';
import { xmlRootOf } from '../rdf/read.js';

export const BIBTEX = 'application/x-bibtex';
export const PDF = 'application/pdf';
export const RIS = 'application/x-research-info-systems';

export type PageMediaType =
  | 'text/html'
  | 'application/xhtml+xml'
  | 'application/xml'
  | 'text/plain'
  | typeof BIBTEX
  | typeof RIS
  | typeof PDF
  | RdfMediaType;

const VAGUE_TYPES = new Set(['', 'text/plain', 'application/octet-stream', 'binary/octet-stream']);
/** Older names, and those of formats that never had one registered. */
const OTHER_NAMES = new Map<string, PageMediaType>([
  ['application/x-turtle', RDF_MEDIA_TYPES.turtle],
  ['text/n3', RDF_MEDIA_TYPES.turtle],
  [BIBTEX, BIBTEX],
  ['text/x-bibtex', BIBTEX],
  ['application/x-bibtex-text-file', BIBTEX],
  [RIS, RIS],
  ['application/x-ris', RIS],
  ['text/x-ris', RIS],
]);
const BY_EXTENSION: Readonly<Record<string, PageMediaType>> = {
  ...RDF_MEDIA_TYPES_BY_EXTENSION,
  '.bib': BIBTEX,
  '.bibtex': BIBTEX,
  '.ris': RIS,
};

/** Enough to get past an XML prolog with its comments and entities. */
const OPENING_LENGTH = 8192;
/** Scripts that serve a file may send some white space first. */
const PDF_OPENING_LENGTH = 32;

/** By its first bytes, whatever it is served as. What only claims to be one is a broken one. */
export function isPdf(body: Uint8Array | string, contentType = ''): boolean {
  const opening = Buffer.from(body.slice(0, PDF_OPENING_LENGTH)).toString();
  return /^\s*%PDF-/.test(opening) || /^application\/(?:x-)?pdf\b/i.test(contentType);
}

export function mediaTypeOf(contentType: string | undefined, url: string, source: string): PageMediaType {
  const declared = essenceOf(contentType ?? '');
  const opening = source.slice(0, OPENING_LENGTH).trimStart();
  if (opening.startsWith('%PDF-')) {
    throw new Problem('unsupported-media-type', 'This is a PDF file, which has no markup to read.');
  }
  if (declared === 'text/html' || declared === 'application/xhtml+xml') return declared;
  const dataType = dataTypeOf(declared);
  if (dataType) return dataType;
  if (/^(?!image).*[/+]xml$/.test(declared)) return xmlTypeOf(opening);

  const named = mediaTypeOfName(new URL(url).pathname);
  const isJsonLd =
    /^[[{]/.test(opening) && (named === RDF_MEDIA_TYPES.jsonld || /"@(?:context|type|graph)"/.test(source));
  if (isJsonLd && (declared.endsWith('json') || VAGUE_TYPES.has(declared))) return RDF_MEDIA_TYPES.jsonld;
  if (!VAGUE_TYPES.has(declared)) throw unsupported(declared);
  if (opening.includes('\0')) throw unsupported('binary data, or UTF-16 without a byte order mark');
  if (named) return named;
  if (opening.startsWith('<?xml')) return xmlTypeOf(opening);
  return declared === '' || opening.startsWith('<') ? 'text/html' : 'text/plain';
}

/** What a file of facts is, by a `Content-Type` header or a link's `type`. */
export function dataTypeOf(contentType: string): PageMediaType | undefined {
  const declared = essenceOf(contentType);
  return isRdfMediaType(declared) ? declared : OTHER_NAMES.get(declared);
}

/** A media type without its parameters. */
export function essenceOf(contentType: string): string {
  return /^[^;,]*/.exec(contentType)![0].trim().toLowerCase();
}

/** What a file of facts is, by its extension. */
export function mediaTypeOfName(path: string): PageMediaType | undefined {
  return BY_EXTENSION[extname(path).toLowerCase()];
}

function xmlTypeOf(opening: string): PageMediaType {
  const root = xmlRootOf(opening) ?? '';
  if (/(?:^|:)RDF$/.test(root)) return RDF_MEDIA_TYPES.rdfxml;
  return root.toLowerCase() === 'html' ? 'application/xhtml+xml' : 'application/xml';
}

function unsupported(what: string): Problem {
  const message = `This is ${what}, which cannot be read. Only HTML, XML, plain text, PDF, RDF, BibTeX and RIS documents give facts.`;
  return new Problem('unsupported-media-type', message);
}
