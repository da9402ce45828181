import type { AnswerFormat, Summary } from '../api/sparql.js';
import { Problem } from '../problem.js';
import type { Layer } from '../rdf/layers.js';
import type { Term, Triple } from '../rdf/term.js';
import type { QueryTree } from './syntax.js';

export type QueryForm = 'select' | 'ask' | 'construct' | 'describe';

export interface QueryOptions {
  /** The layers of the default graph; all three unless given. */
  readonly layers?: readonly Layer[];
  /** Replaces the query's own FROM and FROM NAMED. */
  readonly dataset?: { readonly defaultGraphs: readonly string[]; readonly namedGraphs: readonly string[] };
  /** Who asks, for fair queueing. By default the operator. */
  readonly client?: string;
  readonly signal?: AbortSignal;
}

export interface AnswerOptions extends QueryOptions {
  /** By default `json`, or `turtle` for a graph. A function chooses once the query's form is known. */
  readonly format?: AnswerFormat | ((form: QueryForm) => AnswerFormat);
}

export interface Answer {
  readonly format: AnswerFormat;
  readonly body: Buffer;
  /** Equal for equal bodies. */
  readonly digest: string;
}

/** A variable that is unbound in a row is missing from it. */
export type Row = Readonly<Record<string, Term | undefined>>;

const LOADING = new Problem('unavailable', 'Queries cannot be answered yet.');

export class Sparql {
  constructor(_parts: object) {}

  /** Resolves once queries can be answered. The first query calls it too. */
  async start(): Promise<void> {}

  get isReady(): boolean {
    return true;
  }

  query(_query: string | QueryTree, _options?: AnswerOptions): Promise<Answer> {
    return Promise.reject(LOADING);
  }

  select(_query: string | QueryTree, _options?: QueryOptions): Promise<{ variables: string[]; rows: Row[] }> {
    return Promise.reject(LOADING);
  }

  ask(_query: string | QueryTree, _options?: QueryOptions): Promise<boolean> {
    return Promise.reject(LOADING);
  }

  construct(_query: string | QueryTree, _options?: QueryOptions): Promise<Triple[]> {
    return Promise.reject(LOADING);
  }

  summary(_options?: QueryOptions & { readonly limit?: number }): Promise<Summary> {
    return Promise.reject(LOADING);
  }

  async close(): Promise<void> {}
}
