/** Finds the remote contexts that JSON-LD names. schema.org's is built in. */

import { messageOf, Problem } from '../problems/problem.js';
import { RDF_MEDIA_TYPES } from './formats.js';
import { schemaContext } from './json-ld-schema-context.js';
import { linksInHeader } from './link-header.js';

export interface LoadedDocument {
  /** The address after redirects. */
  readonly url: string;
  readonly contentType: string | undefined;
  /** The `Link` header. */
  readonly link: string | undefined;
  readonly text: string;
}

export type LoadDocument = (url: string) => Promise<LoadedDocument>;

interface RemoteContext {
  readonly documentUrl: string;
  readonly document: unknown;
  /** `static` lets the processor keep what it made of the context. */
  readonly tag?: 'static';
}

const SCHEMA_ORG = /^https?:\/\/(?:\w+\.)?schema\.org(?:[/#?]|$)/i;

/** A context that cannot be had is an `upstream-failed` problem. */
export async function loadContext(url: string, loadDocument?: LoadDocument): Promise<RemoteContext> {
  if (SCHEMA_ORG.test(url)) return { documentUrl: url, document: schemaContext(), tag: 'static' };
  if (!loadDocument) {
    throw new Problem('invalid', `The context ${url} is not fetched here. Write it into the document.`);
  }
  try {
    let loaded = await loadDocument(url);
    const alternate = loaded.contentType?.includes('json') ? undefined : alternateOf(loaded);
    if (alternate) loaded = await loadDocument(alternate);
    return { documentUrl: loaded.url, document: JSON.parse(loaded.text) };
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'Its answer is not JSON.' : messageOf(error);
    throw new Problem('upstream-failed', `The context ${url} could not be loaded. ${cause}`);
  }
}

/** The value for an `@context` that needs no fetching, but for the contexts that this one names in turn. */
export async function contextToInline(url: string, loadDocument: LoadDocument): Promise<unknown> {
  if (SCHEMA_ORG.test(url)) return url;
  const { documentUrl, document } = await loadContext(url, loadDocument);
  const context = (document as { '@context'?: unknown } | null)?.['@context'];
  if (context === undefined) throw new Problem('upstream-failed', `The context ${url} has no "@context".`);
  return [context]
    .flat()
    .map((part) => (typeof part === 'string' && URL.parse(part, documentUrl)?.href) || part);
}

function alternateOf({ link = '', url }: LoadedDocument): string | undefined {
  const alternate = linksInHeader(link, url)?.find(
    ({ rel, type }) => rel === 'alternate' && type?.startsWith(RDF_MEDIA_TYPES.jsonld),
  );
  return alternate && new URL(alternate.href, url).href;
}
