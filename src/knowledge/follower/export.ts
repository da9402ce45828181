/** The knowledge base for use elsewhere, with every literal as its source wrote it. */

import type { Layer } from '../../rdf/layers.js';
import { LAYER_GRAPHS, LAYERS } from '../../rdf/layers.js';
import type { Quad, Triple } from '../../rdf/term.js';
import type { TripleTable } from '../../reason/tables/triple-table.js';
import { CONFINED } from '../trust.js';
import type { Moment } from './feed.js';
import { rowsOfLayer } from './feed.js';
import type { HeldGraph } from './held-graph.js';
import { layerOf, writtenTriple } from './held-graph.js';
import { layerCode } from './merged-graph.js';

export interface ExportChoice {
  readonly layers?: readonly Layer[];
  /** Only this provider's graphs and their provenance, without ontologies and inferences. */
  readonly providerId?: string;
  /** `quads` keeps each fact in its page's graph; `triples` gives the merged graph, each triple once. */
  readonly shape: 'quads' | 'triples';
}

export type Statement = Triple | Quad;

/** Few enough for the main thread to write without keeping requests waiting. */
const STATEMENTS_PER_BATCH = 5000;

export function* exportBatches(
  table: TripleTable,
  moment: Moment,
  choice: ExportChoice,
): Generator<Statement[]> {
  let batch: Statement[] = [];
  for (const statement of statementsOf(table, moment, choice)) {
    if (batch.push(statement) < STATEMENTS_PER_BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

function* statementsOf(table: TripleTable, moment: Moment, choice: ExportChoice): Generator<Statement> {
  const { layers = LAYERS, providerId, shape } = choice;
  const isChosen = ({ origin }: HeldGraph): boolean =>
    providerId === undefined || (origin.kind !== 'ontology' && origin.info.providerId === providerId);
  const isWritten = new Uint8Array(moment.layers.length);

  for (const layer of layers) {
    const code = layerCode(layer);
    for (const graph of moment.graphs.filter((held) => layerOf(held) === layer && isChosen(held))) {
      for (const [place, row] of graph.rows.entries()) {
        if (shape === 'quads') {
          yield [...writtenTriple(table, graph, place), graph.name];
        } else if (graph.trust[place] !== CONFINED && !isWritten[row]) {
          // In one provider's export, a guess counts even if somebody else states it.
          if (providerId === undefined && moment.layers[row] !== code) continue;
          isWritten[row] = 1;
          yield writtenTriple(table, graph, place);
        }
      }
    }
  }

  if (providerId !== undefined || !layers.includes('inferred')) return;
  for (const rows of rowsOfLayer(moment, 'inferred')) {
    for (const row of rows) {
      yield shape === 'quads' ? [...table.tripleAt(row), LAYER_GRAPHS.inferred] : table.tripleAt(row);
    }
  }
}
