/** Knows RDF by its text, since servers call it plain text, XML, JSON or even HTML. */

import type { RdfMediaType } from '../../rdf/formats.js';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import { xmlRootOf } from '../../rdf/read.js';

/** Enough to get past a licence in comments, and the namespaces. */
const OPENING_LENGTH = 16_384;
const JSON_LD_KEY = /["']@(?:context|graph|id)["']/;
/** A directive, or the start of a triple in full IRIs. */
const TURTLE_LINE =
  /^[ \t]*(?:@?(?:prefix\s+[\w.-]*:|base\s)\s*<|(?:<[^<>\s]*>|_:\w+|\[\]?)[ \t]+(?:a[ \t]+)?<https?:)/im;

/** Nothing for what is not RDF, nor for a feed in RSS 1.0, although that is RDF/XML. */
export function rdfTypeIn(text: string): RdfMediaType | undefined {
  const opening = text.slice(0, OPENING_LENGTH);
  if (/^\s*(?:\[\s*)?\{/.test(opening)) return JSON_LD_KEY.test(text) ? RDF_MEDIA_TYPES.jsonld : undefined;
  if (/^\s*</.test(opening) && /(?:^|:)RDF$|:Catalog$/.test(xmlRootOf(opening) ?? '')) {
    return isRssFeed(text) ? undefined : RDF_MEDIA_TYPES.rdfxml;
  }
  return isHtml(opening) || !TURTLE_LINE.test(opening) ? undefined : RDF_MEDIA_TYPES.turtle;
}

export function isRssFeed(text: string): boolean {
  return /^\s*</.test(text) && /<(?:rss:)?(?:channel|item)[\s>]/.test(text.slice(0, OPENING_LENGTH));
}

export function isHtml(text: string): boolean {
  return /^\s*<(?:\?xml[^>]*>\s*<)?(?:!doctype\s+html|html|head|body|title|meta|script|h1|p|div|pre|br)[\s>/]/i.test(
    text,
  );
}
