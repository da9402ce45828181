/**
 * Comunica's source for SPARQL endpoints, without the engine around it. The engine would hand each query to
 * this source unchanged, and brings some 400 more packages.
 */

import { QuerySourceSparql } from '@comunica/actor-query-source-identify-hypermedia-sparql';
import { ActionContext } from '@comunica/core';
import { BindingsFactory } from '@comunica/utils-bindings-factory';
import type * as RdfJs from '@rdfjs/types';
import { Factory } from 'sparqlalgebrajs';

type Fetch = (input: string | Request, init?: RequestInit) => Promise<Response>;
type Arguments = ConstructorParameters<typeof QuerySourceSparql>;

/** A query whose URL would be longer is posted. This is the engine's default. */
const MAX_URL_LENGTH = 600;
/** The size of a cache, a time limit and two switches, for counts that only the engine's planner needs. */
const NO_COUNTING = [0, 0, false, false] as const;

const algebra = new Factory();
const terms = algebra.dataFactory as Arguments[4];
const bindings = new BindingsFactory(terms);

/** Sends a SELECT query as it is, and gives the named columns of its solutions. */
export function selectAt(
  endpoint: string,
  query: string,
  columns: readonly string[],
  fetch: Fetch,
): Promise<AsyncIterable<RdfJs.Bindings>> {
  const context = new ActionContext();
  const http = { mediate: ({ input, init }) => fetch(input, init) } as Arguments[2];
  const alwaysGets = false;
  // A GET would put a second `?` after the endpoint's own parameters.
  const maxUrlLength = endpoint.includes('?') ? 0 : MAX_URL_LENGTH;
  const source = new QuerySourceSparql(
    endpoint,
    context,
    http,
    'values',
    terms,
    algebra,
    bindings,
    alwaysGets,
    ...NO_COUNTING,
    maxUrlLength,
    {},
  );
  const variables = columns.map((name) => terms.variable(name));
  return source.queryBindingsRemote(endpoint, query, variables, context, variables);
}
