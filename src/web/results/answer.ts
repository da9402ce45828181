/** Answers of any query route, read into rows of terms. */

import { fromLine } from '../../rdf/lines.js';
import type { JsonResults } from '../../rdf/results-json.js';
import { fromJsonTerm } from '../../rdf/results-json.js';
import type { Term } from '../../rdf/term.js';
import type { Parameters } from '../api.js';
import { send } from '../api.js';

export type Row = readonly (Term | undefined)[];

export interface Rows {
  readonly kind: 'rows' | 'triples';
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
}

export type Answer = (
  | Rows
  | { readonly kind: 'truth'; readonly value: boolean }
  | { readonly kind: 'json'; readonly text: string }
) & {
  /** The server has a further page. */
  readonly hasMore: boolean;
};

/** A route that answers a query, with its parameters. */
export interface Question {
  readonly path: string;
  readonly parameters: Parameters;
}

const ACCEPT =
  'application/sparql-results+json, application/n-triples;q=0.9, application/json;q=0.5, application/ld+json;q=0.4';

export async function ask({ path, parameters }: Question, signal?: AbortSignal): Promise<Answer> {
  const response = await send('GET', path, { query: parameters, headers: { accept: ACCEPT }, signal });
  const hasMore = response.headers.get('link')?.includes('rel="next"') ?? false;
  const mediaType = response.headers.get('content-type') ?? '';
  if (mediaType.startsWith('application/n-triples')) {
    const rows = (await response.text()).split('\n').filter(Boolean).map(fromLine);
    return { kind: 'triples', columns: ['subject', 'property', 'value'], rows, hasMore };
  }
  const json = (await response.json()) as JsonResults;
  if (!mediaType.includes('sparql-results')) {
    return { kind: 'json', text: JSON.stringify(json, undefined, 2), hasMore };
  }
  if (json.boolean !== undefined) return { kind: 'truth', value: json.boolean, hasMore };
  const columns = json.head.vars;
  const rows = json.results.bindings.map((row) =>
    columns.map((name) => row[name] && fromJsonTerm(row[name])),
  );
  return { kind: 'rows', columns, rows, hasMore };
}

export async function select(query: string, signal?: AbortSignal): Promise<readonly Row[]> {
  return ((await ask({ path: 'sparql', parameters: { query } }, signal)) as Rows).rows;
}
