/** A query thread. It reads the snapshot in place, and answers one query at a time. */

import { hash } from 'node:crypto';
import { workerData } from 'node:worker_threads';
import { collectGarbage, Collector } from '../../graph/collector.js';
import { Snapshot } from '../../graph/snapshot.js';
import { canonicalTerm } from '../../knowledge/canonical-literal.js';
import { keepsValue } from '../../knowledge/identity/kept-values.js';
import { Budget } from '../../sparql/budget.js';
import { Evaluator } from '../../sparql/evaluator.js';
import { loadParser } from '../../sparql/syntax/parse.js';
import { Moved } from '../../workers/channel.js';
import { channelToMainThread } from '../../workers/threads.js';
import type { MainCalls, Setup, ThreadCalls } from './query-thread.js';

const { limits, strictDates, stop } = workerData as Setup;
const dialect = { canonical: canonicalTerm, keepsValue, strictDates };
const collector = new Collector();
let evaluator: Evaluator | undefined;

loadParser();
channelToMainThread<MainCalls, ThreadCalls>({
  async answer(request, snapshot) {
    if (snapshot) {
      evaluator = new Evaluator(new Snapshot(snapshot), dialect);
      collector.notice(snapshot);
    }
    const result = await evaluator!.answer(request, new Budget(limits, stop));
    const { body } = result;
    const digest = body ? hash('sha1', body, 'base64url') : '';
    return new Moved({ ...result, digest }, body ? [body.buffer as ArrayBuffer] : []);
  },
  rest() {
    evaluator = undefined;
    collectGarbage();
  },
}).tell('ready');
