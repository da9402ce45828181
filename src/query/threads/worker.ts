/** A query thread. It reads the snapshot in place, and answers one query at a time. */

import { hash } from 'node:crypto';
import { parentPort, workerData } from 'node:worker_threads';
import { collectGarbage, Collector } from '../../graph/collector.js';
import type { SnapshotData } from '../../graph/snapshot.js';
import { Snapshot } from '../../graph/snapshot.js';
import { canonicalTerm } from '../../knowledge/canonical-literal.js';
import { keepsValue } from '../../knowledge/identity/kept-values.js';
import type { ProblemKind } from '../../problems/problem.js';
import { Problem } from '../../problems/problem.js';
import type { Limits } from '../../sparql/budget.js';
import { Budget } from '../../sparql/budget.js';
import type { Request, Result } from '../../sparql/evaluator.js';
import { Evaluator } from '../../sparql/evaluator.js';
import { loadParser } from '../../sparql/syntax/parse.js';

export interface Setup {
  readonly limits: Limits;
  readonly strictDates: boolean;
  readonly stop: Int32Array;
}

/** A snapshot comes only if it is another than the last query's. `rest` lets go of it, and of all garbage. */
export type Order = { readonly request: Request; readonly snapshot: SnapshotData | undefined } | 'rest';

/** A `Problem` loses its class between threads. Any other error ends the thread. */
export type Reply =
  | 'ready'
  | (Result & { readonly digest: string })
  | { readonly kind: ProblemKind; readonly message: string; readonly details: Problem['details'] };

const { limits, strictDates, stop } = workerData as Setup;
const dialect = { canonical: canonicalTerm, keepsValue, strictDates };
const port = parentPort!;
const collector = new Collector();
let evaluator: Evaluator | undefined;

async function obey(order: Order): Promise<void> {
  if (order === 'rest') {
    evaluator = undefined;
    return collectGarbage();
  }
  if (order.snapshot) {
    evaluator = new Evaluator(new Snapshot(order.snapshot), dialect);
    collector.notice(order.snapshot);
  }
  try {
    const result = await evaluator!.answer(order.request, new Budget(limits, stop));
    const { body } = result;
    const digest = body ? hash('sha1', body, 'base64url') : '';
    port.postMessage({ ...result, digest } satisfies Reply, body ? [body.buffer as ArrayBuffer] : []);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    port.postMessage({ kind: error.kind, message: error.message, details: error.details } satisfies Reply);
  }
}

loadParser();
port.on('message', (order: Order) => void obey(order));
port.postMessage('ready' satisfies Reply);
