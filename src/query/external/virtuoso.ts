/**
 * Where Virtuoso 7.2 departs from SPARQL 1.1 in its protocol and its terms. The pragmas go to Virtuoso alone.
 * What it gets wrong in queries is in virtuoso-queries.ts.
 */
import type { Iri } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import type { EndpointReply } from './endpoint.js';

export function isVirtuoso(headers: Headers): boolean {
  return headers.get('server')?.startsWith('Virtuoso') ?? false;
}

/** Without it, an update commits row by row. */
export const UPDATE_PRAGMAS = 'DEFINE sql:log-enable 1 ';

/** Without it, DESCRIBE adds the incoming triples. */
export const QUERY_PRAGMAS = 'DEFINE sql:describe-mode "SPO" ';

/** Its parser runs out of stack near 5,000. */
export const QUADS_PER_UPDATE = 1000;

/** These IRIs call SQL procedures, also as predicates. */
export function isMagic(address: string): boolean {
  return /^(?:bif:|sql:|https?:\/\/www\.openlinksw\.com\/)/i.test(address);
}

const DATE = String.raw`[1-9]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{1,6})?`;
const ZONE = String.raw`(?:Z|[+-](?:0\d|1[0-3]):[0-5]\d)?`;
const FLOATING = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?$/i;

/** It refuses durations, geometries and ill-formed values, and rounds long numbers. These it keeps as they are. */
const SOUND_LITERALS = new Map<Iri, RegExp>([
  [xsd('string'), /^/],
  [xsd('anyURI'), /^/],
  [xsd('boolean'), /^(?:true|false)$/],
  [xsd('integer'), /^[+-]?\d{1,18}$/],
  [xsd('decimal'), /^[+-]?(?:\d{1,18}(?:\.\d{0,15})?|\.\d{1,15})$/],
  [xsd('double'), FLOATING],
  [xsd('float'), FLOATING],
  [xsd('gYear'), /^[1-9]\d{3}$/],
  [xsd('date'), new RegExp(`^${DATE}${ZONE}$`)],
  [xsd('time'), new RegExp(`^${TIME}${ZONE}$`)],
  [xsd('dateTime'), new RegExp(`^${DATE}T${TIME}${ZONE}$`)],
]);

export function takesLiteral(text: string, datatype: Iri): boolean {
  return SOUND_LITERALS.get(datatype)?.test(text) ?? false;
}

/** The SQL states of bad data and bad syntax, as opposed to a deadlock or a full disk. */
export function isRefusalOfData(refusal: string): boolean {
  return /^Virtuoso (?:22...|37000) /.test(refusal);
}

/** It answers with what it has so far, and says so only in a header. */
export function cutShortBy({ status, headers, refusal }: EndpointReply): 'time' | 'rows' | undefined {
  if (status === 206 || headers.get('x-sql-state') === 'S1TAT' || refusal?.startsWith('Virtuoso S1T')) {
    return 'time';
  }
  return headers.has('x-sparql-maxrows') ? 'rows' : undefined;
}
