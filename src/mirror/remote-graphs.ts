/** One knowledge base's graphs in the mirror, changed by standard SPARQL Update. All else there is left alone. */

import type { Logger } from 'pino';
import { getOrInsert } from '../collections/get-or-insert.js';
import { toLine } from '../rdf/lines.js';
import type { Iri, Quad } from '../rdf/term.js';
import { isLiteral, literal, valueOf } from '../rdf/term.js';
import { ol } from '../rdf/vocabulary.js';
import type { Endpoint } from './endpoint.js';
import { Refusal } from './endpoint.js';
import type { MirrorNames, Part } from './parts.js';

/** Virtuoso's parser runs out of stack near 5,000 quads, and it takes no request over 10 MB. */
const QUADS_PER_REQUEST = 1000;
const CHARACTERS_PER_REQUEST = 1_000_000;
const PARTS_PER_REQUEST = 200;
/** Under the 10,000 rows that servers commonly stop at. */
const GRAPHS_PER_READ = 5000;

const MARK = ol('mirrorMark');

export class RemoteGraphs {
  constructor(
    private readonly endpoint: Endpoint,
    private readonly names: MirrorNames,
    private readonly logger: Logger,
  ) {}

  /** Two if a change of mark was cut short. */
  marks(): Promise<string[]> {
    return this.endpoint.values(`SELECT ?value WHERE { GRAPH ${this.names.state} { ?s ${MARK} ?value } }`);
  }

  setMark(mark: string): Promise<void> {
    const { state, merged } = this.names;
    const marked = (value: string): string => `GRAPH ${state} { ${merged} ${MARK} ${value} }`;
    return this.endpoint.update([
      `INSERT DATA { ${marked(literal(mark))} }`,
      `DELETE { ${marked('?old')} } WHERE { ${marked('?old')} FILTER(STR(?old) != ${literal(mark)}) }`,
    ]);
  }

  async clear(): Promise<void> {
    const query = `SELECT ?value WHERE {
      { SELECT DISTINCT ?value WHERE { GRAPH ?value { ?s ?p ?o } } }
      FILTER(STRSTARTS(STR(?value), ${literal(this.names.stem)}))
    } LIMIT ${GRAPHS_PER_READ}`;
    for (;;) {
      const drops = (await this.endpoint.values(query)).map((graph) => `DROP SILENT GRAPH <${graph}>`);
      if (drops.length === 0) return;
      while (drops.length > 0) await this.endpoint.update(drops.splice(0, PARTS_PER_REQUEST));
    }
  }

  /** `isPresent` tells whether the mirror may have an older state of a part. */
  async replace(parts: readonly Part[], isPresent: (part: Part) => boolean): Promise<void> {
    for (const group of batchesOf(parts, (part) => Math.max(shareOf(quadsOf(part)), 1 / PARTS_PER_REQUEST))) {
      let removals = this.#removalsOf(group.filter(isPresent));
      for (const quads of batchesOf(group.flatMap(quadsOf), (quad) => shareOf([quad]))) {
        await this.#send(removals, quads);
        removals = [];
      }
      await this.endpoint.update(removals);
    }
  }

  #removalsOf(parts: readonly Part[]): string[] {
    const drops = parts.filter((part) => !part.subject).map(({ graph }) => `DROP SILENT GRAPH ${graph}`);
    const subjects = parts.flatMap(({ subject }) => subject ?? []);
    if (subjects.length === 0) return drops;
    const facts = `GRAPH ${this.names.merged} { ?s ?p ?o }`;
    return [...drops, `DELETE { ${facts} } WHERE { VALUES ?s { ${subjects.join(' ')} } ${facts} }`];
  }

  /** One page's odd value must not hold up the rest, so a refused request is halved until the value is found. */
  async #send(removals: readonly string[], quads: readonly Quad[]): Promise<void> {
    const refusal = await this.#refusalOf([...removals, insertionOf(quads)]);
    if (!refusal) return;
    await this.endpoint.update(removals);
    if (quads.length === 1) return this.#sendAsText(quads[0]!, refusal);
    await this.#send([], quads.slice(0, quads.length >> 1));
    await this.#send([], quads.slice(quads.length >> 1));
  }

  async #sendAsText([subject, predicate, object, graph]: Quad, refusal: Refusal): Promise<void> {
    // A server that takes nothing at all, as with a full disk, fails here, and the part is sent again later.
    const probe = `GRAPH ${this.names.state} { ${this.names.state} ${ol('mirrorProbe')} "" }`;
    await this.endpoint.update([`INSERT DATA { ${probe} }`, `DELETE DATA { ${probe} }`]);
    if (!(await this.#refusalOf([insertionOf([[subject, predicate, object, graph]])]))) return;
    const text = isLiteral(object) ? literal(valueOf(object)) : object;
    const isLeftOut = await this.#refusalOf([insertionOf([[subject, predicate, text, graph]])]);
    const outcome = isLeftOut ? 'It is left out.' : 'It is stored as plain text.';
    this.logger.warn(
      { subject, predicate, reason: refusal.reason },
      `The mirror refused a value. ${outcome}`,
    );
  }

  #refusalOf(operations: readonly string[]): Promise<Refusal | undefined> {
    return this.endpoint.update(operations).then(
      () => undefined,
      (error: unknown) => (error instanceof Refusal ? error : Promise.reject(error as Error)),
    );
  }
}

function quadsOf({ triples, graph }: Part): Quad[] {
  return triples.map((triple) => [...triple, graph]);
}

/** How much of one request the quads fill. */
function shareOf(quads: readonly Quad[]): number {
  const characters = quads.reduce((sum, [s, p, o]) => sum + s.length + p.length + o.length, 0);
  return quads.length / QUADS_PER_REQUEST + characters / CHARACTERS_PER_REQUEST;
}

/** A batch's shares add up to at most 1, unless it is a single item. */
function* batchesOf<Item>(items: readonly Item[], shareOfItem: (item: Item) => number): Generator<Item[]> {
  let [batch, sum] = [[] as Item[], 0];
  for (const item of items) {
    const share = shareOfItem(item);
    if (sum + share > 1 && batch.length > 0) {
      yield batch;
      [batch, sum] = [[], 0];
    }
    batch.push(item);
    sum += share;
  }
  if (batch.length > 0) yield batch;
}

function insertionOf(quads: readonly Quad[]): string {
  const graphs = new Map<Iri, string[]>();
  for (const [subject, predicate, object, graph] of quads) {
    getOrInsert(graphs, graph, () => []).push(toLine([subject, predicate, object]));
  }
  const blocks = Array.from(graphs, ([graph, lines]) => `GRAPH ${graph} {\n${lines.join('\n')}\n}`);
  return `INSERT DATA { ${blocks.join('\n')} }`;
}
