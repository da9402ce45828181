/** Finds the remote contexts that JSON-LD names. schema.org's is built in. */

import { messageOf, Problem } from '../problems/problem.js';
import { schemaContext } from './json-ld-schema-context.js';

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

function alternateOf({ link = '', url }: LoadedDocument): string | undefined {
  for (const [, target, parameters] of link.matchAll(/<([^<>]*)>([^<]*)/g)) {
    if (
      /\brel\s*=\s*(?:"[^"]*)?\balternate\b/i.test(parameters!) &&
      /application\/ld\+json/i.test(parameters!)
    ) {
      return new URL(target!, url).href;
    }
  }
  return undefined;
}
