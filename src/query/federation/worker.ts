/** The process in which Comunica asks other endpoints. Its requests go through the server's guard. */

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { QueryEngine } from '@comunica/query-sparql';
import type * as RdfJs from '@rdfjs/types';
import type { ProblemKind } from '../../problems/problem.js';
import { messageOf, Problem } from '../../problems/problem.js';
import { repairIri } from '../../rdf/repair-iri.js';
import type { Iri, Term } from '../../rdf/term.js';
import { iri, languageText, literal } from '../../rdf/term.js';
import type { Settings } from '../../settings/settings.js';
import { tooManyRows } from '../../sparql/problems.js';
import type { Row } from '../answers.js';
import { readTable } from '../answers.js';
import { inlineServices } from './inline-services.js';

export interface Assignment {
  readonly text: string;
  readonly base: string | undefined;
  readonly isRandom: boolean;
  readonly settings: Pick<Settings, 'maxQueryRows'>;
}

/** What the process asks of the server, one at a time. */
export type Errand =
  | { readonly type: 'start' }
  | { readonly type: 'select'; readonly text: string }
  | {
      readonly type: 'fetch';
      readonly url: string;
      readonly method: string;
      readonly headers: [string, string][];
      readonly body: string;
    };

export interface Fetched {
  readonly mediaType: string;
  readonly body: ArrayBuffer;
}

/** A `Problem` loses its class between processes. */
export type Outcome<Value> =
  | { readonly value: Value }
  | { readonly kind: ProblemKind; readonly message: string };

export type Report = { readonly errand: Errand } | { readonly outcome: Outcome<string> };

const LANGUAGE_TAG = /^[a-z]+(?:-[a-z\d]+)*$/i;

const comunica = new QueryEngine();

async function inline({ text, base, isRandom, settings }: Assignment): Promise<Outcome<string>> {
  let rowCount = 0;
  const countRow = (): void => {
    if (++rowCount > settings.maxQueryRows) throw tooManyRows(settings);
  };
  try {
    await send({ type: 'start' });
    const value = await inlineServices(
      { text, base, isRandom },
      {
        askLocal: async (query) =>
          readTable(Buffer.from(await send<Uint8Array>({ type: 'select', text: query }))).rows,
        askRemote: (endpoint, query) => askRemote(endpoint, query, countRow),
      },
    );
    return { value };
  } catch (error) {
    if (error instanceof Problem) return { kind: error.kind, message: error.message };
    throw error;
  }
}

async function exchange<Message>(report: Report): Promise<Message> {
  process.send!(report);
  return nextMessage();
}

async function nextMessage<Message>(): Promise<Message> {
  const [message] = (await once(process, 'message')) as [Message];
  return message;
}

async function send<Value>(errand: Errand): Promise<Value> {
  const outcome = await exchange<Outcome<Value>>({ errand });
  if ('kind' in outcome) throw new Problem(outcome.kind, outcome.message);
  return outcome.value;
}

async function askRemote(endpoint: string, query: string, countRow: () => void): Promise<Row[]> {
  const fetch = async (input: string | URL | Request, init?: RequestInit): Promise<Response> => {
    const request = new Request(input, init);
    const { url, method, headers } = request;
    const errand: Errand = { type: 'fetch', url, method, headers: [...headers], body: await request.text() };
    const { mediaType, body } = await send<Fetched>(errand);
    checkWhole({ mediaType, body });
    return new Response(body, { headers: { 'content-type': mediaType } });
  };

  const rows: Row[] = [];
  const scope = randomUUID();
  try {
    const solutions = await comunica.queryBindings(query, {
      sources: [{ type: 'sparql', value: endpoint }],
      fetch,
      noCache: true,
    });
    for await (const solution of solutions) {
      countRow();
      rows.push(
        Object.fromEntries(Array.from(solution, ([name, term]) => [name.value, termOf(term, scope)])),
      );
    }
    return rows;
  } catch (error) {
    if (error instanceof Problem && error.kind === 'over-limit') throw error;
    throw new Problem(
      'upstream-failed',
      `The SERVICE <${endpoint}> failed: ${messageOf(error).slice(0, 300)}`,
    );
  }
}

/** VALUES cannot hold a blank node, so each gets an IRI that is good for one answer. */
function termOf(term: RdfJs.Term, scope: string): Term {
  if (term.termType === 'BlankNode') {
    return iri(`urn:ontoloom:blank:${scope}:${encodeURIComponent(term.value)}`);
  }
  if (term.termType !== 'Literal') return checkedIri(term.value);
  if (!term.language) return literal(term.value, checkedIri(term.datatype.value));
  if (LANGUAGE_TAG.test(term.language)) return languageText(term.value, term.language);
  throw new Error(`It gave ${JSON.stringify(term.language)} as a language tag.`);
}

function checkedIri(address: string): Iri {
  const repaired = repairIri(address);
  if (repaired === undefined) throw new Error(`It gave ${JSON.stringify(address)} as an IRI.`);
  return iri(repaired);
}

/** Comunica's streaming readers would take the first part of an answer for the whole. */
function checkWhole({ mediaType, body }: Fetched): void {
  const text = Buffer.from(body).toString().trim();
  if (mediaType.includes('json')) JSON.parse(text);
  else if (!text.endsWith('sparql>')) {
    throw new Error(`Its answer, of type ${mediaType}, is not whole SPARQL results.`);
  }
}

// The terminal sends Ctrl-C to every process of the group. The server decides when this one ends.
process.on('SIGINT', () => {});
process.on('disconnect', () => process.exit());

for (let assignment = await nextMessage<Assignment>(); ;) {
  assignment = await exchange({ outcome: await inline(assignment) });
}
