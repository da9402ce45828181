/** Tells the links that lead to a page's metadata (FAIR Signposting, RDF alternates, bibliographies) from all others. */

import type { Element } from 'domhandler';
import { BIBTEX, dataTypeOf, essenceOf, mediaTypeOfName, RIS } from './page-format.js';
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

/** These may stand for RDF. */
const VAGUE_TYPES = new Set(['', 'text/plain', 'application/json', 'application/octet-stream']);
const NO_DATA_FILE = /\.(?:pdf|html?|txt)$/i;
/** Spares the parsing of nearly every anchor's URL. */
const BIBLIOGRAPHY_NAME = /\.(?:bib|bibtex|ris)\s*(?:[?#]|$)/i;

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

  const isVague = VAGUE_TYPES.has(essenceOf(type));
  const known = dataTypeOf(type) ?? (isVague ? mediaTypeOfName(url.pathname) : undefined);
  if (known) return { url: url.href, type: known };
  return describes && isVague && !NO_DATA_FILE.test(url.pathname) ? { url: url.href } : undefined;
}

/** Those of `link` elements, and the anchors to bibliographies among the `followable` links. */
export function metadataLinksIn(page: Page, followable: readonly string[]): MetadataLink[] {
  const links: MetadataLink[] = [];
  const anchors: MetadataLink[] = [];
  for (const { name, attribs } of page.elements) {
    if ((name !== 'link' && name !== 'a') || attribs.href === undefined) continue;
    const { href, rel, type } = attribs;
    const written = name === 'link' ? { href, rel, type } : bibliographyAnchorOf(attribs);
    const link = written && metadataLinkOf(written, page.baseUrl);
    if (link) (name === 'link' ? links : anchors).push(link);
  }
  if (anchors.length === 0) return links;
  const allowed = new Set(followable);
  return [...links, ...anchors.filter(({ url }) => allowed.has(url))];
}

function bibliographyAnchorOf({ href = '', type, download }: Element['attribs']): WrittenLink | undefined {
  const rel = 'alternate';
  if (type && isBibliography(dataTypeOf(type))) return { href, rel, type };
  if (download && BIBLIOGRAPHY_NAME.test(download)) {
    return { href, rel, type: mediaTypeOfName(download) };
  }
  return BIBLIOGRAPHY_NAME.test(href) ? { href, rel } : undefined;
}
