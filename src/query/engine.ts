/** What the SPARQL service asks of whatever evaluates queries. */

import type { QueryForm } from '../sparql/algebra/query.js';
import type { Request, Result } from '../sparql/evaluator.js';

export type { Dataset, QueryForm } from '../sparql/algebra/query.js';

export type { Searched, TextSearch } from '../sparql/algebra/text-search.js';
export type { Window } from '../sparql/evaluator.js';

export type Job = Request;

export interface Outcome extends Result {
  readonly body: Buffer | undefined;
  /** Equal for equal bodies. */
  readonly digest: string;
}

export interface Asker {
  /** For fair queueing; by default `admin`. A client whose name begins with `address ` is anonymous. */
  readonly client: string;
  readonly signal?: AbortSignal | undefined;
}

export interface Engine {
  /** Gets ready to serve many clients. Without it, `run` starts no more than it needs. */
  start(): Promise<void>;
  readonly isReady: boolean;
  /** Gives the whole answer or a `Problem`, within the limits of time, memory and rows. */
  run(job: Job, asker: Asker): Promise<Outcome>;
  close(): Promise<void>;
}

export function givesGraph(form: QueryForm): boolean {
  return form === 'construct' || form === 'describe';
}
