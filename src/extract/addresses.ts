/** Addresses: a page's own, those in contact links, and how to tell one from words. */

import { unescape } from 'node:querystring';
import { Problem } from '../problems/problem.js';
import { repairIri } from '../rdf/repair-iri.js';

const STARTS_AS_ADDRESS = /^(?:[a-z][a-z\d+.-]*:(?:\/\/|\S+$)|_:|\.{0,2}\/|[#?]\S*$)/i;
const FILE_NAME =
  /\.(?:[sx]?html?|php|aspx?|jsp|xml|rdf|ttl|json(?:ld)?|txt|csv|pdf|docx?|xlsx?|pptx?|zip|gz|bib|jpe?g|png|gif|svg|webp|avif|ico|mp[34]|webm|ogg)(?:[?#]|$)/i;
/** "N/A" and "MIT/GPL" are no paths. */
const PATH = /^(?=[^/]*[\p{Ll}\d])(?!n\/a$)[^\s/]+\/\S*$/u;
/** `example.org/a` and the DOI `10.1000/a` do not lie below the page. */
const STARTS_AS_HOST = /^[^\s/]+\.[^\s/]+\//;
const VARIABLE = /\{[+#./;?&]?[\w.,*:-]+\}/;

/** Any text resolves against a page, so "CC-BY-4.0" would pass for a page beside it. */
export function isAddress(text: string): boolean {
  if (isUrlTemplate(text)) return false;
  if (STARTS_AS_ADDRESS.test(text)) return true;
  return !STARTS_AS_HOST.test(text) && (FILE_NAME.test(text) || PATH.test(text));
}

/** `/search?q={query}` (RFC 6570) is filled in by whoever reads it, which takes its braces as they are. */
export function isUrlTemplate(text: string): boolean {
  return VARIABLE.test(text);
}

/** The address or number in a `mailto:` or `tel:` link. Any other link stays as it is. */
export function addressIn(link: string): string {
  const address = /^(?:mailto|tel):([^?]*)/i.exec(link)?.[1];
  return address === undefined ? link : unescape(address).trim();
}

/** A page's name in the graph: its address without a fragment, percent-encoded where an IRI requires it. */
export function pageIriOf(url: string): string {
  const address = URL.canParse(url) ? repairIri(url.replace(/#.*/s, '')) : undefined;
  if (address === undefined) throw new Problem('invalid', `"${url}" is no absolute URL.`);
  return address;
}
