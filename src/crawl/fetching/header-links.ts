/** What a reply's `Link` header says of its metadata and of its JSON-LD context. */

import { metadataLinkOf } from '../../extract/metadata-links.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { messageOf, Problem } from '../../problems/problem.js';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import type { LoadDocument } from '../../rdf/json-ld-contexts.js';
import { contextToInline } from '../../rdf/json-ld-contexts.js';
import type { HeaderLink } from '../../rdf/link-header.js';
import { linksInHeader } from '../../rdf/link-header.js';
import { FetchFailure } from './fetch-failure.js';
import type { Reply } from './reply.js';
import { textOf } from './reply.js';

const CONTEXT_RELATION = 'http://www.w3.org/ns/json-ld#context';
/** JSON-LD 1.1, section 6.1: the header does not count for a document that is served as JSON-LD. */
const PLAIN_JSON = /^\s*application\/(?!ld\+)(?:[\w.-]+\+)?json\s*(?:;|$)/i;

const MALFORMED: Diagnostic = {
  severity: 'warning',
  code: 'link-header-ignored',
  message: 'A Link header is malformed, and was left out. Write each link as <URL>; rel="describedby".',
};

/** The metadata links as a body stores them: JSON, or nothing for none. */
export function headerLinksOf(reply: Reply): { headerLinks?: string; diagnostics: Diagnostic[] } {
  const lines = linesOf(reply);
  const links = lines.flatMap((line) => line ?? []).flatMap((link) => metadataLinkOf(link, reply.url) ?? []);
  return {
    ...(links.length > 0 && { headerLinks: JSON.stringify(links) }),
    diagnostics: lines.includes(undefined) ? [MALFORMED] : [],
  };
}

/**
 * Writes a linked context into its JSON, so that the kept body needs no other. The validators are dropped,
 * since they would not tell of a change to the context. Any other reply is given back as it is.
 */
export async function withLinkedContext(reply: Reply, loadDocument: LoadDocument): Promise<Reply> {
  const { url, status, body } = reply;
  const { etag: _etag, 'last-modified': _date, ...headers } = reply.headers;
  if (status >= 300 || !PLAIN_JSON.test(headers['content-type'] ?? '')) return reply;
  const link = linesOf(reply)
    .flatMap((line) => line ?? [])
    .find(({ rel }) => rel === CONTEXT_RELATION);
  const target = link && URL.parse(link.href, url);
  if (!target) return reply;

  const context = await contextToInline(target.href, loadDocument).catch((error: unknown) => {
    throw error instanceof Problem ? new FetchFailure('context-unavailable', messageOf(error)) : error;
  });
  // On the first line, so that a mistake in the JSON keeps its line number.
  const text = `{"@context":${JSON.stringify(context)},"@graph":${textOf(body, headers['content-type'])}\n}`;
  return {
    ...reply,
    headers: { ...headers, 'content-type': RDF_MEDIA_TYPES.jsonld },
    body: Buffer.from(text),
  };
}

/** Each line stands or falls alone. Node reads headers as Latin-1, and servers write URLs in UTF-8. */
function linesOf({ url, headerLines }: Reply): (HeaderLink[] | undefined)[] {
  return (headerLines.link ?? []).map((line) => linksInHeader(Buffer.from(line, 'latin1').toString(), url));
}
