/** A fetched document, decoded and parsed once for all extractors. */
import type { Document } from 'domhandler';
import { findOne } from 'domutils';
import { decodeBuffer } from 'encoding-sniffer';
import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { pageIriOf } from './page-iri.js';

/** A document as it was fetched or read from a file. Plain data. */
export interface PageInput {
  /** The address after redirects. */
  readonly url: string;
  readonly body: Uint8Array | string;
  /** The `Content-Type` header. Without it, the body is taken for HTML. */
  readonly contentType?: string;
}

export interface Page {
  /** The address after redirects, without a fragment. */
  readonly url: string;
  /** What relative links resolve against. */
  readonly baseUrl: string;
  /** An `rdf` document (Turtle, RDF/XML, JSON-LD) has an empty tree. */
  readonly kind: 'html' | 'xml' | 'rdf';
  readonly source: string;
  /** The tree, for `css-select` and `domutils`. All extractors share it: do not change it. */
  readonly root: Document;
}

export function parsePage(input: PageInput, _maxNesting?: number): Page {
  const url = pageIriOf(input.url);
  const source =
    typeof input.body === 'string'
      ? input.body
      : decodeBuffer(Buffer.from(input.body), { defaultEncoding: 'utf-8' });
  const root = parse(source, { treeAdapter: adapter, scriptingEnabled: false });
  const base = findOne((element) => element.name === 'base' && 'href' in element.attribs, root.children);
  return { url, baseUrl: URL.parse(base?.attribs.href ?? url, url)?.href ?? url, kind: 'html', source, root };
}
