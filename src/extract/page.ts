/** A fetched document, decoded and parsed once for all extractors. */

import type { Element } from 'domhandler';
import { Document } from 'domhandler';
import type { Diagnostic } from '../problems/diagnostic.js';
import { isRdfMediaType } from '../rdf/formats.js';
import { decodeText } from '../text/decode-text.js';
import { pageIriOf } from './addresses.js';
import type { DomDocument } from './html/dom-types.js';
import { toDom } from './html/dom.js';
import { parseXml } from './html/parse-xml.js';
import { parseHtml } from './html/parse.js';
import type { PageMediaType } from './page-format.js';
import { BIBTEX, mediaTypeOf, PDF, RIS } from './page-format.js';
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
  /**
   * An `rdf` document and a `bibliography` (BibTeX, RIS) have an empty tree. The source and tree of a `pdf` are its
   * headings and paragraphs as HTML. Plain text counts as `html`.
   */
  readonly kind: 'html' | 'xml' | 'rdf' | 'bibliography' | 'pdf';
  readonly mediaType: PageMediaType;
  /** With `\n` for every line break. An element's `startIndex` points into it. */
  readonly source: string;
  /** The tree, for `css-select` and `domutils`. All extractors share it: do not change it. */
  readonly root: Document;
  /** Its elements in document order, but for the inert content of templates. */
  readonly elements: readonly Element[];
  /** The same tree as a linkedom document, built at first use, and shared as well. */
  readonly document: DomDocument;
  /** How deep the page may nest, which holds for the JSON in it too. */
  readonly maxNesting: number;
  readonly pdf?: PdfDescription | undefined;
}

export interface PdfDescription {
  readonly title: string | undefined;
  readonly authors: readonly string[];
  /** As YYYY-MM-DD. */
  readonly date: string | undefined;
  readonly language: string | undefined;
  /** What could not be read, or was left out. */
  readonly diagnostics: readonly Diagnostic[];
}

export const DEFAULT_MAX_NESTING = 2000;

/** Throws a problem for what is no text, such as a PDF, or nests too deeply. */
export function parsePage(input: PageInput, maxNesting = DEFAULT_MAX_NESTING): Page {
  const url = pageIriOf(input.url);
  const charset = /;\s*charset\s*=\s*["']?([^\s;,"']+)/i.exec(input.contentType ?? '')?.[1];
  const text =
    typeof input.body === 'string' ? input.body.replace(/^\uFEFF/, '') : decodeText(input.body, charset);
  const mediaType = mediaTypeOf(input.contentType, url, text);
  const kind = kindOf(mediaType);
  const source = kind === 'rdf' ? text : withPlainLineBreaks(text).replaceAll('\0', '');
  return new ParsedPage(url, kind, mediaType, source, maxNesting);
}

export function pdfPage(url: string, html: string, description: PdfDescription): Page {
  return new ParsedPage(pageIriOf(url), 'pdf', PDF, html, DEFAULT_MAX_NESTING, description);
}

/** A file of facts, with no text or markup to mine. */
export function isDataFile({ kind }: Pick<Page, 'kind'>): boolean {
  return kind === 'rdf' || kind === 'bibliography';
}

function kindOf(mediaType: PageMediaType): Page['kind'] {
  if (isRdfMediaType(mediaType)) return 'rdf';
  if (mediaType === BIBTEX || mediaType === RIS) return 'bibliography';
  return mediaType === 'application/xml' ? 'xml' : 'html';
}

/** A class, since V8 keeps a getter in an object literal, and with it the whole tree, until a full collection. */
class ParsedPage implements Page {
  readonly root: Document;
  readonly elements: readonly Element[];
  readonly baseUrl: string;
  #document: DomDocument | undefined;

  constructor(
    readonly url: string,
    readonly kind: Page['kind'],
    readonly mediaType: PageMediaType,
    readonly source: string,
    readonly maxNesting: number,
    readonly pdf?: PdfDescription,
  ) {
    this.root = isDataFile(this) ? new Document([]) : treeOf(source, mediaType, maxNesting);
    this.elements = elementsOf(this.root);
    const base = this.elements.find(({ name, attribs }) => name === 'base' && 'href' in attribs);
    this.baseUrl = URL.parse(base?.attribs.href ?? url, url)?.href ?? url;
  }

  get document(): DomDocument {
    return (this.#document ??= toDom(this.root, this.url, this.kind === 'xml'));
  }
}

function withPlainLineBreaks(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

function treeOf(source: string, mediaType: PageMediaType, maxNesting: number): Document {
  if (mediaType === 'application/xml') return parseXml(source, maxNesting);
  if (mediaType === 'text/plain') return parseHtml(`<plaintext>${source}`, maxNesting);
  return parseHtml(source, maxNesting, mediaType === 'application/xhtml+xml');
}
