/** Tells the links that lead to a page's metadata (FAIR Signposting, RDF alternates, bibliographies) from all others. */

import { extname } from 'node:path';
import type { Element } from 'domhandler';
import { isRdfMediaType, RDF_MEDIA_TYPES, RDF_MEDIA_TYPES_BY_EXTENSION } from '../rdf/formats.js';
import type { Page } from './page.js';

export interface MetadataLink {
  /** Absolute, with no fragment. */
  readonly url: string;
  /** As the link or the file's name gives it. A `describedby` link may leave it open. */
  readonly type?: string;
}

/** A `link` or `a` element, or a link of a `Link` header. */
export interface WrittenLink {
  readonly href: string;
  readonly rel?: string;
  readonly type?: string;
}

const BIBTEX = 'application/x-bibtex';
const RIS = 'application/x-research-info-systems';

const TYPES_BY_EXTENSION = new Map([
  ...Object.entries(RDF_MEDIA_TYPES_BY_EXTENSION),
  ['.bib', BIBTEX],
  ['.bibtex', BIBTEX],
  ['.ris', RIS],
]);
const OTHER_SPELLINGS = new Map([
  ['application/x-turtle', RDF_MEDIA_TYPES.turtle],
  ['text/n3', RDF_MEDIA_TYPES.turtle],
  ['text/x-bibtex', BIBTEX],
  ['text/bibtex', BIBTEX],
]);
/** These may stand for RDF. */
const VAGUE_TYPES = new Set(['', 'text/plain', 'application/json', 'application/octet-stream']);
const NO_DATA_FILE = /^\.(?:pdf|html?|txt)$/;
/** Spares the parsing of nearly every anchor's URL. */
const BIBLIOGRAPHY_NAME = /\.(?:bib|bibtex|ris)\s*(?:[?#]|$)/i;

/** The RDF or bibliography type that a `Content-Type` header or a link's `type` names, if it names one. */
export function metadataTypeOf(contentType = ''): string | undefined {
  const essence = essenceOf(contentType);
  const type = OTHER_SPELLINGS.get(essence) ?? essence;
  return isRdfMediaType(type) || isBibliography(type) ? type : undefined;
}

export function isBibliography(type: string | null | undefined): boolean {
  return type === BIBTEX || type === RIS;
}

/** An `alternate` counts only if it is RDF or a bibliography, which leaves out feeds and translations. */
export function metadataLinkOf(
  { href, rel = '', type = '' }: WrittenLink,
  base: string,
): MetadataLink | undefined {
  const relations = rel.toLowerCase().split(/\s+/);
  const describes = relations.includes('describedby');
  // `meta` is how FOAF files have long been linked.
  if (!describes && !relations.includes('alternate') && !relations.includes('meta')) return undefined;
  const url = URL.parse(href, base);
  if (!url) return undefined;
  url.hash = '';

  const extension = extname(url.pathname).toLowerCase();
  const isVague = VAGUE_TYPES.has(essenceOf(type));
  const known = metadataTypeOf(type) ?? (isVague ? TYPES_BY_EXTENSION.get(extension) : undefined);
  if (known) return { url: url.href, type: known };
  return describes && isVague && !NO_DATA_FILE.test(extension) ? { url: url.href } : undefined;
}

/** Those of `link` elements, and the anchors to bibliographies among the `followable` links. */
export function metadataLinksIn(page: Page, followable: readonly string[]): MetadataLink[] {
  const links: MetadataLink[] = [];
  let allowed: Set<string> | undefined;
  for (const { name, attribs } of page.elements) {
    if ((name !== 'link' && name !== 'a') || attribs.href === undefined) continue;
    const written = name === 'link' ? { ...attribs, href: attribs.href } : bibliographyAnchorOf(attribs);
    const link = written && metadataLinkOf(written, page.baseUrl);
    if (link && (name === 'link' || (allowed ??= new Set(followable)).has(link.url))) links.push(link);
  }
  return links;
}

function bibliographyAnchorOf({ href = '', type, download }: Element['attribs']): WrittenLink | undefined {
  const rel = 'alternate';
  if (type && isBibliography(metadataTypeOf(type))) return { href, rel, type };
  if (download && BIBLIOGRAPHY_NAME.test(download)) {
    return { href, rel, type: TYPES_BY_EXTENSION.get(extname(download).toLowerCase()) };
  }
  return BIBLIOGRAPHY_NAME.test(href) ? { href, rel } : undefined;
}

function essenceOf(contentType: string): string {
  return contentType.split(';', 1)[0]!.trim().toLowerCase();
}
