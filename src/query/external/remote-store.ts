/** Changes the graphs in an external server, and keeps a mark there that tells how far it has been fed. */

import { outage } from '../../outage.js';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import { toLine } from '../../rdf/lines.js';
import type { Quad } from '../../rdf/term.js';
import { literal } from '../../rdf/term.js';
import { fromQuadLine } from '../quad-lines.js';
import { cellsOf, linesOf, post, SERVICE } from './endpoint.js';
import type { StepKey } from './journal.js';
import { NOTES, notesOn, OUR_GRAPHS, toStored } from './stored-terms.js';
import { isVirtuoso, ITEMS_PER_REQUEST, loaderOf, UPDATE_PRAGMAS } from './virtuoso.js';

export interface Mark extends StepKey {
  /** False while later steps are half applied. */
  readonly isWhole: boolean;
}

const MARK_PATTERN = `GRAPH ${NOTES} { ${NOTES} ${NOTES} ?mark }`;
/** All else that the server holds is left alone. */
const CLEARED_GRAPHS = `^(${OUR_GRAPHS}|urn:ontoloom:)`;
const GRAPHS_PER_READ = 5000;
const GRAPHS_PER_UPDATE = 50;
const CHARACTERS_PER_REQUEST = 2_000_000;

export class RemoteStore {
  /** Known once the mark has been read. */
  isVirtuoso = false;
  /** A proxy may hide the loader. */
  #mayLoad = true;

  constructor(private readonly url: string) {}

  async mark(signal: AbortSignal): Promise<Mark | undefined> {
    const [mark] = await this.#column(`SELECT ?mark WHERE { ${MARK_PATTERN} }`, signal);
    return mark === undefined ? undefined : (JSON.parse(mark) as Mark);
  }

  setMark(mark: Mark, signal: AbortSignal): Promise<void> {
    const marked = MARK_PATTERN.replace('?mark', () => literal(JSON.stringify(mark)));
    return this.#update(
      `DELETE { ${MARK_PATTERN} } INSERT { ${marked} } WHERE { { ${MARK_PATTERN} } UNION { BIND(1 AS ?once) } }`,
      signal,
    );
  }

  async clear(signal: AbortSignal): Promise<void> {
    await this.#update(`CLEAR SILENT GRAPH ${NOTES}`, signal);
    const query = `SELECT ?graph WHERE {
      { SELECT DISTINCT ?graph WHERE { GRAPH ?graph { ?s ?p ?o } } } FILTER REGEX(STR(?graph), "${CLEARED_GRAPHS}")
    } LIMIT ${GRAPHS_PER_READ}`;
    for (;;) {
      const orders = (await this.#column(query, signal)).map((graph) => `CLEAR SILENT GRAPH <${graph}>`);
      if (orders.length === 0) return this.setMark({ number: 0, id: '', isWhole: false }, signal);
      while (orders.length > 0) await this.#update(orders.splice(0, GRAPHS_PER_UPDATE).join(';\n'), signal);
    }
  }

  /** Takes lines of N-Quads, as does `remove`. */
  async add(lines: readonly string[], signal: AbortSignal): Promise<void> {
    for (const quads of batchesOf(lines.map(fromQuadLine).flatMap(withNotes), Infinity)) {
      if (this.isVirtuoso && this.#mayLoad) {
        const file = new Blob([quads.map(toLine).join('\n')], { type: RDF_MEDIA_TYPES.nquads });
        const { status, refusal } = await post(loaderOf(this.url), file, signal);
        if (refusal === undefined) continue;
        this.#mayLoad = status === 500;
      }
      await this.#change('INSERT', quads, signal);
    }
  }

  remove(lines: readonly string[], signal: AbortSignal): Promise<void> {
    return this.#change('DELETE', lines.map(fromQuadLine).map(stored), signal);
  }

  async #change(verb: 'INSERT' | 'DELETE', quads: readonly Quad[], signal: AbortSignal): Promise<void> {
    for (const batch of batchesOf(quads, ITEMS_PER_REQUEST)) {
      const graphs = new Map<string, string>();
      for (const [subject, predicate, object, graph] of batch) {
        graphs.set(graph, `${graphs.get(graph) ?? ''}${toLine([subject, predicate, object])}\n`);
      }
      const data = Array.from(graphs, ([graph, triples]) => `GRAPH ${graph} {\n${triples}}`);
      await this.#update(`${verb} DATA { ${data.join('\n')} }`, signal);
    }
  }

  async #column(query: string, signal: AbortSignal): Promise<string[]> {
    const reply = await post(this.url, { query }, signal);
    this.isVirtuoso = isVirtuoso(reply.headers);
    return linesOf(reply).flatMap(cellsOf);
  }

  async #update(text: string, signal: AbortSignal): Promise<void> {
    const update = (this.isVirtuoso ? UPDATE_PRAGMAS : '') + text;
    const { refusal } = await post(this.url, { update }, signal);
    if (refusal !== undefined) throw outage(SERVICE, `it refused an update with ${refusal}`);
  }
}

function stored(quad: Quad): Quad {
  return quad.map(toStored) as unknown as Quad;
}

function withNotes(quad: Quad): Quad[] {
  const result = stored(quad);
  return [...quad.flatMap((term, place) => notesOn(term, result[place]!)), result];
}

function* batchesOf(quads: readonly Quad[], most: number): Generator<Quad[]> {
  let batch: Quad[] = [];
  let length = 0;
  for (const quad of quads) {
    length += quad.reduce((sum, term) => sum + term.length, 0);
    if (batch.push(quad) < most && length < CHARACTERS_PER_REQUEST) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
