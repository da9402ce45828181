/** Changes the graphs in an external server, and keeps a mark there that tells how far it has been fed. */
import type { Logger } from 'pino';
import { outage } from '../../outage.js';
import { fromLine } from '../../rdf/lines.js';
import { literal, valueOf } from '../../rdf/term.js';
import type { Row } from '../answers.js';
import { readTable } from '../answers.js';
import { post, SERVICE } from './endpoint.js';
import type { StepKey } from './journal.js';
import { MARK, toStored } from './stored-terms.js';
import { isRefusalOfData, isVirtuoso, QUADS_PER_UPDATE, UPDATE_PRAGMAS } from './virtuoso.js';

export interface Mark extends StepKey {
  /** False while later steps are half applied. */
  readonly isWhole: boolean;
}

const MARK_PATTERN = `GRAPH ${MARK} { ${MARK} ${MARK} ?mark }`;
/** Whatever else the server holds is left alone. */
const OUR_GRAPHS = '^urn:ontoloom:(graph|layer):';
const GRAPHS_PER_READ = 5000;
const GRAPHS_PER_UPDATE = 50;
const CHARACTERS_PER_UPDATE = 2_000_000;

export class RemoteStore {
  /** Known once the mark has been read. */
  isVirtuoso = false;

  constructor(
    private readonly url: string,
    private readonly logger: Logger,
  ) {}

  async mark(signal: AbortSignal): Promise<Mark | undefined> {
    const [row] = await this.#select(`SELECT ?mark WHERE { ${MARK_PATTERN} }`, signal);
    return row?.mark && (JSON.parse(valueOf(row.mark)) as Mark);
  }

  setMark(mark: Mark, signal: AbortSignal): Promise<void> {
    const marked = MARK_PATTERN.replace('?mark', () => literal(JSON.stringify(mark)));
    return this.#update(
      `DELETE { ${MARK_PATTERN} } INSERT { ${marked} } WHERE { { ${MARK_PATTERN} } UNION { BIND(1 AS ?once) } }`,
      signal,
    );
  }

  async clear(signal: AbortSignal): Promise<void> {
    await this.#update(`CLEAR SILENT GRAPH ${MARK}`, signal);
    const query = `SELECT ?graph WHERE {
      { SELECT DISTINCT ?graph WHERE { GRAPH ?graph { ?s ?p ?o } } } FILTER REGEX(STR(?graph), "${OUR_GRAPHS}")
    } LIMIT ${GRAPHS_PER_READ}`;
    for (
      let rows = await this.#select(query, signal);
      rows.length > 0;
      rows = await this.#select(query, signal)
    ) {
      while (rows.length > 0) {
        const orders = rows.splice(0, GRAPHS_PER_UPDATE).map(({ graph }) => `CLEAR SILENT GRAPH ${graph}`);
        await this.#update(orders.join(';\n'), signal);
      }
    }
    await this.setMark({ number: 0, id: '', isWhole: false }, signal);
  }

  /** Takes lines of N-Quads. */
  async change(verb: 'INSERT' | 'DELETE', lines: readonly string[], signal: AbortSignal): Promise<void> {
    let batch: string[] = [];
    let length = 0;
    for (const line of lines) {
      length += line.length;
      if (batch.push(line) < QUADS_PER_UPDATE && length < CHARACTERS_PER_UPDATE) continue;
      await this.#changeBatch(verb, batch, signal);
      [batch, length] = [[], 0];
    }
    if (batch.length > 0) await this.#changeBatch(verb, batch, signal);
  }

  /** One page's odd value must not hold up all others, so a quad that is refused is found, logged and left out. */
  async #changeBatch(verb: string, lines: string[], signal: AbortSignal): Promise<void> {
    const refusal = await this.#tryUpdate(`${verb} DATA { ${quadData(lines)} }`, signal);
    if (refusal === undefined) return;
    if (!isRefusalOfData(refusal)) throw outage(SERVICE, refusal);
    if (lines.length === 1) {
      return this.logger.error(
        { quad: lines[0]!.slice(0, 1000), refusal },
        'The SPARQL server refused a quad.',
      );
    }
    const half = lines.length >> 1;
    await this.#changeBatch(verb, lines.slice(0, half), signal);
    await this.#changeBatch(verb, lines.slice(half), signal);
  }

  async #select(query: string, signal: AbortSignal): Promise<Row[]> {
    const { headers, text, refusal } = await post(this.url, { query }, { signal });
    if (refusal !== undefined) throw outage(SERVICE, refusal);
    if (!headers.get('content-type')?.includes('json')) throw outage(SERVICE, 'it gives no SPARQL results');
    this.isVirtuoso = isVirtuoso(headers);
    return readTable(Buffer.from(text)).rows;
  }

  async #update(text: string, signal: AbortSignal): Promise<void> {
    const refusal = await this.#tryUpdate(text, signal);
    if (refusal !== undefined) throw outage(SERVICE, `it refused an update (${refusal})`);
  }

  async #tryUpdate(text: string, signal: AbortSignal): Promise<string | undefined> {
    const update = (this.isVirtuoso ? UPDATE_PRAGMAS : '') + text;
    return (await post(this.url, { update }, { signal })).refusal;
  }
}

function quadData(lines: readonly string[]): string {
  const graphs = new Map<string, string>();
  for (const line of lines) {
    const graphStart = line.lastIndexOf(' <');
    const graph = line.slice(graphStart + 1, -2);
    const triple = fromLine(`${line.slice(0, graphStart)} .`).map(toStored);
    graphs.set(graph, `${graphs.get(graph) ?? ''}${triple.join(' ')} .\n`);
  }
  return Array.from(graphs, ([graph, triples]) => `GRAPH ${graph} {\n${triples}}`).join('\n');
}
