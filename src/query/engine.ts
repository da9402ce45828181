/** What the SPARQL service asks of whatever holds the graph: embedded replicas, or an external server. */

import type { Layer } from '../rdf/layers.js';

export type QueryForm = 'select' | 'ask' | 'construct' | 'describe';

/** Graphs by their addresses, without angle brackets. */
export interface Dataset {
  readonly defaultGraphs: readonly string[];
  readonly namedGraphs: readonly string[];
}

export interface Job {
  /** Standard SPARQL without SERVICE. A SELECT's LIMIT is at most one over the row limit. */
  readonly text: string;
  readonly form: QueryForm;
  /** Whether a `GRAPH ?g` holds a subquery, MINUS, VALUES or ?g itself, which engines tend to get wrong. */
  readonly hasIntricateGraph?: boolean;
  /** Whether it calls RAND, NOW or the like, so that its answer must not be kept. */
  readonly isRandom?: boolean;
  readonly mediaType: string;
  /** The default graph, unless there is a dataset. */
  readonly layers: readonly Layer[];
  /** Takes the place of the text's FROM and FROM NAMED. Its default graph is a set. */
  readonly dataset: Dataset | undefined;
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
  /** Changes whenever an answer may have changed. */
  readonly revision: number;
  /** Gives the whole answer or a `Problem`, within the limits of time and memory. */
  run(job: Job, asker: Asker): Promise<Buffer>;
  close(): Promise<void>;
}

export function givesGraph(form: QueryForm): boolean {
  return form === 'construct' || form === 'describe';
}
