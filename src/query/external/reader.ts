/** Asks the external server on behalf of one query. A user's own text never reaches it. */

import { Problem } from '../../problem.js';
import type { Term } from '../../rdf/term.js';
import type { Settings } from '../../settings/settings.js';
import { tooSlow } from '../limits.js';
import type { EndpointReply } from './endpoint.js';
import { cellsOf, linesOf, post } from './endpoint.js';
import { fromSpelling, noteOn, NOTES } from './stored-terms.js';
import { cutShortBy } from './virtuoso.js';

const MAX_ATTEMPTS = 3;

export class Reader {
  constructor(
    private readonly settings: Settings,
    private readonly isVirtuoso: boolean,
  ) {}

  /** The rows, still as lines. */
  async select(query: string): Promise<string[]> {
    return linesOf(await this.#send(query));
  }

  /** Gives nothing if the server refuses the query. */
  async trySelect(query: string): Promise<string[][] | undefined> {
    const reply = await this.#send(query);
    return reply.refusal === undefined ? linesOf(reply).map(cellsOf) : undefined;
  }

  /** Turns rows of spellings into terms. An empty cell stays unbound. */
  async termsIn(rows: readonly string[][]): Promise<(Term | undefined)[][]> {
    const wholes = new Map<string, string>();
    for (const short of new Set(rows.flatMap((row) => row.filter(noteOn)))) {
      const where = `GRAPH ${NOTES} { ${noteOn(short)} ?place ?part } FILTER(?place != ${NOTES})`;
      const parts = await this.select(`SELECT ?place ?part { ${where} }`);
      wholes.set(
        short,
        parts
          .sort()
          .map((line) => cellsOf(line)[1])
          .join(''),
      );
    }
    const termIn = (cell: string): Term => fromSpelling((wholes.size > 0 && wholes.get(cell)) || cell);
    return rows.map((row) => row.map((cell) => (cell ? termIn(cell) : undefined)));
  }

  async #send(query: string, attempt = 1): Promise<EndpointReply> {
    const { sparqlEndpoint, queryTimeoutMs } = this.settings;
    const limit = this.isVirtuoso && { timeout: String(queryTimeoutMs) };
    const start = performance.now();
    const reply = await post(sparqlEndpoint, { query, ...limit });
    const cut = cutShortBy(reply);
    // Virtuoso can report a timeout long before the time is up.
    const isEarly = performance.now() - start < queryTimeoutMs / 2;
    if (cut === 'time' && isEarly && attempt < MAX_ATTEMPTS) return this.#send(query, attempt + 1);
    if (cut === 'time') throw tooSlow(this.settings);
    if (cut === 'rows') {
      const advice = 'Narrow the query, or have the operator raise ResultSetMaxRows.';
      throw new Problem('over-limit', `The SPARQL server cut an answer at its own row limit. ${advice}`);
    }
    return reply;
  }
}
