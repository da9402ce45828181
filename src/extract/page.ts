/** A fetched document, decoded and parsed once for all extractors. */
import { Document } from 'domhandler';
import { decodeText } from '../decode-text.js';
import { isRdfMediaType } from '../rdf/formats.js';
import type { DomDocument } from './html/dom-types.js';
import { toDom } from './html/dom.js';
import { parseXml } from './html/parse-xml.js';
import { parseHtml } from './html/parse.js';
import type { PageMediaType } from './page-format.js';
import { mediaTypeOf } from './page-format.js';
import { pageIriOf } from './page-iri.js';
import { elementsOf } from './tree.js';

/** A document as it was fetched or read from a file. Plain data. */
export interface PageInput {
  /** The address after redirects. */
  readonly url: string;
  readonly body: Uint8Array | string;
  /** The `Content-Type` header. Without it, the address and the body decide, and HTML is the default. */
  readonly contentType?: string;
}

export interface Page {
  /** The address after redirects, without a fragment. */
  readonly url: string;
  /** What relative links resolve against. */
  readonly baseUrl: string;
  /** An `rdf` document (Turtle, RDF/XML, JSON-LD) has an empty tree. Plain text counts as `html`. */
  readonly kind: 'html' | 'xml' | 'rdf';
  readonly mediaType: PageMediaType;
  /** With `\n` for every line break. An element's `startIndex` points into it. */
  readonly source: string;
  /** The tree, for `css-select` and `domutils`. All extractors share it: do not change it. */
  readonly root: Document;
  /** The same tree as a linkedom document, built at first use, and shared as well. */
  readonly document: DomDocument;
  /** How deep the page may nest, which holds for the JSON in it too. */
  readonly maxNesting: number;
}

export const DEFAULT_MAX_NESTING = 2000;

/** Throws a problem for what is no page, or nests too deeply. */
export function parsePage(input: PageInput, maxNesting = DEFAULT_MAX_NESTING): Page {
  const url = pageIriOf(input.url);
  const charset = /;\s*charset\s*=\s*["']?([^\s;,"']+)/i.exec(input.contentType ?? '')?.[1];
  const text =
    typeof input.body === 'string' ? input.body.replace(/^\uFEFF/, '') : decodeText(input.body, charset);
  const mediaType = mediaTypeOf(input.contentType, url, text);
  const kind = isRdfMediaType(mediaType) ? 'rdf' : mediaType === 'application/xml' ? 'xml' : 'html';
  const source = kind === 'rdf' ? text : withPlainLineBreaks(text).replaceAll('\0', '');
  const root = treeOf(source, mediaType, maxNesting);
  let document: DomDocument | undefined;
  return {
    url,
    baseUrl: baseUrlOf(root, url),
    kind,
    mediaType,
    source,
    root,
    maxNesting,
    get document() {
      document ??= toDom(root, url, kind === 'xml');
      return document;
    },
  };
}

function withPlainLineBreaks(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

function treeOf(source: string, mediaType: PageMediaType, maxNesting: number): Document {
  if (isRdfMediaType(mediaType)) return new Document([]);
  if (mediaType === 'application/xml') return parseXml(source, maxNesting);
  if (mediaType === 'text/plain') return parseHtml(`<plaintext>${source}`, maxNesting);
  return parseHtml(source, maxNesting, mediaType === 'application/xhtml+xml');
}

function baseUrlOf(root: Document, url: string): string {
  const base = elementsOf(root).find((element) => element.name === 'base' && 'href' in element.attribs);
  return URL.parse(base?.attribs.href ?? url, url)?.href ?? url;
}
