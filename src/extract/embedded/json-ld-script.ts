/** What is needed of JSON-LD before its reader, which is slow to load, is known to be needed. */

import type { Element } from 'domhandler';

/** The diagnostic for a context that could not be fetched. The page's earlier facts then stay. */
export const CONTEXT_UNAVAILABLE = 'context-unavailable';

export function isJsonLdScript({ name, attribs }: Element): boolean {
  return name === 'script' && /^\s*application\/ld\+json\s*(?:;|$)/i.test(attribs.type ?? '');
}
