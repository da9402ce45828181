/** Where Virtuoso 7.2 departs from SPARQL 1.1, or goes beyond it, in its protocol. */

import type { EndpointReply } from './endpoint.js';

export function isVirtuoso(headers: Headers): boolean {
  return headers.get('server')?.startsWith('Virtuoso') ?? false;
}

/** Without it, an update commits row by row. */
export const UPDATE_PRAGMAS = 'DEFINE sql:log-enable 1 ';

/** Its parser runs out of stack near 5,000 quads or values. */
export const ITEMS_PER_REQUEST = 1000;

/** Its graph store takes N-Quads, five times as fast as INSERT DATA. The graph that it demands stays empty. */
export function loaderOf(endpoint: string): string {
  const url = new URL(endpoint);
  url.pathname = url.pathname.replace(/\/?$/, '-graph-crud');
  url.searchParams.set('graph', 'urn:ontoloom:nothing');
  return url.href;
}

/** It answers with what it has so far, and says so only in a header. */
export function cutShortBy({ status, headers, refusal }: EndpointReply): 'time' | 'rows' | undefined {
  if (status === 206 || headers.get('x-sql-state') === 'S1TAT' || refusal?.includes('Virtuoso S1T')) {
    return 'time';
  }
  return headers.has('x-sparql-maxrows') ? 'rows' : undefined;
}
