/** Runs one query at the external server. Parsing a long query or answer takes seconds, so this has a thread. */
import { GRAPH_MEDIA_TYPES } from '../../api/sparql.js';
import type { PlainError } from '../../knowledge/follower/protocol.js';
import { toPlainError } from '../../knowledge/follower/protocol.js';
import { Problem } from '../../problem.js';
import type { RdfMediaType } from '../../rdf/formats.js';
import { fromRdfJs } from '../../rdf/rdfjs.js';
import type { Triple } from '../../rdf/term.js';
import { writeRdf } from '../../rdf/write.js';
import type { Settings } from '../../settings/settings.js';
import { readTable } from '../answers.js';
import type { Job } from '../engine.js';
import { givesGraph } from '../engine.js';
import { tooIntricate, tooManyRows, tooSlow } from '../limits.js';
import { post } from './endpoint.js';
import { fromStored } from './stored-terms.js';
import { translate } from './translate.js';
import { cutShortBy, QUERY_PRAGMAS } from './virtuoso.js';
import { writeBoolean, writeTable } from './write-results.js';

export interface Order {
  readonly job: Job;
  readonly settings: Settings;
  readonly isVirtuoso: boolean;
}

export type Outcome = { readonly answer: string } | { readonly error: PlainError };

export default function perform(order: Order): Promise<Outcome> {
  return answerTo(order).then(
    (answer) => ({ answer }),
    (error: unknown) => ({ error: toPlainError(error instanceof RangeError ? tooIntricate() : error) }),
  );
}

async function answerTo(order: Order): Promise<string> {
  const { job, settings } = order;
  const { text, variables } = translate(job);
  const reply = await ask(text, order);
  if (job.form === 'ask') {
    return writeBoolean((JSON.parse(reply) as { boolean: boolean }).boolean, job.mediaType);
  }
  if (givesGraph(job.form)) return rewriteGraph(reply, job.mediaType as RdfMediaType);

  const stored = readTable(Buffer.from(reply)).rows;
  if (stored.length > settings.maxQueryRows) throw tooManyRows(settings);
  const rows = stored.map((row) =>
    Object.fromEntries(
      variables.map((name) => [name, Object.hasOwn(row, name) ? fromStored(row[name]!) : undefined]),
    ),
  );
  return writeTable({ variables, rows }, job.mediaType);
}

async function ask(query: string, { job, settings, isVirtuoso }: Order): Promise<string> {
  const signal = AbortSignal.timeout(settings.queryTimeoutMs);
  const reply = await post(
    settings.sparqlEndpoint,
    isVirtuoso ? { query: QUERY_PRAGMAS + query, timeout: String(settings.queryTimeoutMs) } : { query },
    { accept: givesGraph(job.form) ? GRAPH_MEDIA_TYPES.ntriples : undefined, signal },
  ).catch((error: unknown) => {
    throw signal.aborted ? tooSlow(settings) : error;
  });
  const cut = cutShortBy(reply);
  if (cut === 'time') throw tooSlow(settings);
  if (cut === 'rows') {
    throw new Problem(
      'over-limit',
      'The SPARQL server cut the answer at its own row limit. Page it with LIMIT and OFFSET.',
    );
  }
  if (reply.refusal !== undefined) throw new Problem('invalid', `The query cannot be run: ${reply.refusal}`);
  return reply.text;
}

async function rewriteGraph(nTriples: string, mediaType: RdfMediaType): Promise<string> {
  const { Parser } = await import('n3');
  const triples = new Parser()
    .parse(nTriples)
    .map(({ subject, predicate, object }) =>
      [subject, predicate, object].map((term) => fromStored(fromRdfJs(term))),
    );
  let text = '';
  for await (const piece of writeRdf([triples as unknown as Triple[]], mediaType)) text += piece;
  return text;
}
