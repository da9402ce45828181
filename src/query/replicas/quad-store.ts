/** An Oxigraph store that is changed by N-Quads text. It runs inside a replica's process. */

import type * as Oxigraph from 'oxigraph';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import type { Layer } from '../../rdf/layers.js';
import { LAYER_GRAPHS, LAYERS } from '../../rdf/layers.js';
import type { Term } from '../../rdf/term.js';
import { datatypeOf, isIri, isLiteral, languageOf, valueOf } from '../../rdf/term.js';
import type { Dataset, Job } from '../engine.js';
import { fromQuadLine } from '../quad-lines.js';
import { keepEmptyAggregates } from './empty-aggregates.js';
import { JoinOrder } from './join-order.js';
import { oxigraph } from './oxigraph.js';
import { withTotalOrder } from './sort-keys.js';

/** Lines that hold a blank node. `load` would rename those, so that no later line could name them. */
const BLANK_NODE_LINES = /(?<![^\n])(?:_:|<[^>]*> <[^>]*> _:)[^\n]*/g;

export class QuadStore {
  readonly #store = new oxigraph.Store();
  /** Each graph of the default one costs a pass over a pattern's matches, even when it is empty. */
  readonly #usedLayers = new Set<string>();
  readonly #joinOrder = new JoinOrder((query) =>
    Number(this.#queryLayers(query, 'text/csv', LAYERS).split('\n')[1]),
  );

  add(quads: string): void {
    for (const graph of Object.values(LAYER_GRAPHS)) {
      if (!this.#usedLayers.has(graph) && quads.includes(graph)) this.#usedLayers.add(graph);
    }
    const rest = !quads.includes('_:')
      ? quads
      : quads.replace(BLANK_NODE_LINES, (line) => {
          this.#store.add(toQuad(line));
          return '';
        });
    this.#store.load(rest, { format: RDF_MEDIA_TYPES.nquads, lenient: true, no_transaction: true });
  }

  remove(quads: string): void {
    const graphs = new Set<string>();
    for (const line of quads.split('\n').filter(Boolean)) {
      const quad = toQuad(line);
      this.#store.delete(quad);
      graphs.add(quad.graph.value);
    }
    // An emptied graph would still be a match for `GRAPH ?g {}`.
    for (const graph of graphs) {
      if (!this.#store.query(`ASK { GRAPH <${graph}> { ?s ?p ?o } }`)) {
        this.#store.update(`DROP SILENT GRAPH <${graph}>`);
      }
    }
  }

  query({ text: asked, mediaType, layers, dataset }: Job): string {
    const text = withTotalOrder(keepEmptyAggregates(asked));
    if (dataset) return this.#queryDataset(text, mediaType, dataset);
    return this.#queryLayers(this.#joinOrder.improve(text), mediaType, layers);
  }

  /** Gives its memory back at once. It is of no use afterwards. */
  free(): void {
    try {
      (this.#store as unknown as { free(): void }).free();
    } catch {
      // After a trap it is still borrowed. The trap is the error to report, and it ends the process.
    }
  }

  #queryLayers(text: string, mediaType: string, layers: readonly Layer[]): string {
    return this.#store.query(text, {
      results_format: mediaType,
      default_graph: this.#graphsOf(layers),
    }) as string;
  }

  #graphsOf(layers: readonly Layer[]): Oxigraph.NamedNode[] {
    const graphs = layers.map((layer) => LAYER_GRAPHS[layer]);
    return graphs.filter((graph) => this.#usedLayers.has(graph)).map((graph) => named(valueOf(graph)));
  }

  /** Oxigraph counts a triple once for each default graph that has it, so several are merged in a copy. */
  #queryDataset(text: string, mediaType: string, dataset: Dataset): string {
    const defaultGraphs = [...new Set(dataset.defaultGraphs)];
    const namedGraphs = [...new Set(dataset.namedGraphs)];
    const ask = (store: Oxigraph.Store, graphs: readonly string[]): string =>
      store.query(text, {
        results_format: mediaType,
        default_graph: graphs.map(named),
        named_graphs: namedGraphs.map(named),
      }) as string;
    if (defaultGraphs.length <= 1) return ask(this.#store, defaultGraphs);

    const copy = new QuadStore();
    const merged = 'urn:ontoloom:merged';
    try {
      for (const graph of defaultGraphs) copy.add(this.#dump(graph, merged));
      for (const graph of namedGraphs) copy.add(this.#dump(graph, graph));
      return ask(copy.#store, [merged]);
    } finally {
      copy.free();
    }
  }

  #dump(graph: string, newName: string): string {
    const triples = this.#store.dump({ format: RDF_MEDIA_TYPES.ntriples, from_graph_name: named(graph) });
    return triples.replaceAll(' .\n', () => ` <${newName}> .\n`);
  }
}

/** Terms are plain objects, since Oxigraph's own are freed only between turns of the event loop. */
function named(value: string): Oxigraph.NamedNode {
  return { termType: 'NamedNode', value } as Oxigraph.NamedNode;
}

function toTerm(term: Term): object {
  if (isIri(term)) return named(valueOf(term));
  if (!isLiteral(term)) return { termType: 'BlankNode', value: valueOf(term) };
  const datatype = named(valueOf(datatypeOf(term)));
  return { termType: 'Literal', value: valueOf(term), language: languageOf(term) ?? '', datatype };
}

function toQuad(line: string): Oxigraph.Quad {
  const [subject, predicate, object, graph] = fromQuadLine(line).map(toTerm);
  return { termType: 'Quad', subject, predicate, object, graph } as Oxigraph.Quad;
}
