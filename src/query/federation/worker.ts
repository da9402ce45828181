/** The process in which Comunica asks other endpoints. Its requests go through the server's guard. */

import { randomUUID } from 'node:crypto';
import type * as RdfJs from '@rdfjs/types';
import { messageOf, Problem } from '../../problems/problem.js';
import { repairIri } from '../../rdf/repair-iri.js';
import type { Iri, Term } from '../../rdf/term.js';
import { iri, languageText, literal } from '../../rdf/term.js';
import { tooManyRows } from '../../sparql/problems.js';
import { channelToServer } from '../../workers/processes.js';
import type { Row } from '../answers.js';
import { readTable } from '../answers.js';
import { selectAt } from './comunica.js';
import { inlineServices } from './inline-services.js';
import type { FederatedQuery, Fetched, ProcessCalls, ServerCalls } from './service-process.js';

const LANGUAGE_TAG = /^[a-z]+(?:-[a-z\d]+)*$/i;
/** Enough of an error to tell its cause. */
const QUOTED_LENGTH = 300;

const server = channelToServer<ServerCalls, ProcessCalls>({ inline });

function inline({ settings, ...query }: FederatedQuery): Promise<string> {
  server.tell('begin');
  let rowCount = 0;
  const countRow = (): void => {
    if (++rowCount > settings.maxQueryRows) throw tooManyRows(settings);
  };
  return inlineServices(query, {
    askLocal: async (text) => readTable(Buffer.from(await server.call('select', text))).rows,
    askRemote: (endpoint, text, columns) => askRemote(endpoint, text, columns, countRow),
  });
}

async function fetchThroughServer(input: string | Request, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  const { url, method, headers } = request;
  const { mediaType, body } = await server.call('fetch', {
    url,
    method,
    headers: [...headers],
    body: await request.text(),
  });
  checkWhole({ mediaType, body });
  return new Response(body, { headers: { 'content-type': mediaType } });
}

async function askRemote(
  endpoint: string,
  query: string,
  columns: readonly string[],
  countRow: () => void,
): Promise<Row[]> {
  const rows: Row[] = [];
  const scope = randomUUID();
  try {
    for await (const solution of await selectAt(endpoint, query, columns, fetchThroughServer)) {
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
      `The SERVICE <${endpoint}> failed: ${messageOf(error).slice(0, QUOTED_LENGTH)}`,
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
