/** What replicas are told. Quads are N-Quads text: the harvested graphs, and the layers' graphs. */

import type { Layer } from '../../rdf/layers.js';
import { LAYER_GRAPHS, LAYERS } from '../../rdf/layers.js';
import type { Iri } from '../../rdf/term.js';
import type { TripleTable } from '../../reason/tables/triple-table.js';
import type { HeldGraph } from './held-graph.js';
import type { MergedGraph, RowChange } from './merged-graph.js';
import { layerCode } from './merged-graph.js';

/** Messages come in order. A blank node's label means the same node in all of them. */
export type FeedMessage =
  /** Part of the state at the time of subscribing. */
  | { readonly type: 'snapshot'; readonly quads: string }
  /** The snapshot is whole. */
  | { readonly type: 'ready'; readonly version: number; readonly quadCount: number }
  /** Whole commits with their consequences, to be applied between two queries. No quad is in both parts. */
  | { readonly type: 'changes'; readonly version: number; readonly added: string; readonly removed: string }
  /**
   * The last message: what the subscriber holds is out of date, and it must subscribe again. Either the
   * follower has failed, or a change is so large that loading afresh is quicker.
   */
  | { readonly type: 'reset'; readonly error?: Error };

/** About 3 MB of text, which a replica loads in a tenth of a second. */
export const ROWS_PER_PIECE = 20_000;

/** About 80 MB of text. Past this, a replica would take longer to change than to load. */
const MAX_ROWS_PER_CHANGE = 500_000;

export function changeMessage(
  table: TripleTable,
  changes: readonly RowChange[],
  version: number,
): FeedMessage {
  const size = changes.reduce((sum, { added, removed }) => sum + added.length + removed.length, 0);
  if (size > MAX_ROWS_PER_CHANGE) return { type: 'reset' };
  const added = changes.map((change) => quadText(table, change.added, change.graph)).join('');
  const removed = changes.map((change) => quadText(table, change.removed, change.graph)).join('');
  return { type: 'changes', version, added, removed };
}

/** The merged graph at one version. It can be read for as long as the table is not swept. */
export interface Moment {
  readonly version: number;
  readonly graphs: readonly HeldGraph[];
  readonly layers: Uint8Array;
}

export function momentOf(merged: MergedGraph, version: number): Moment {
  return { version, graphs: [...merged.graphs()], layers: merged.copyLayers() };
}

/** The rows of one layer, in pieces. */
export function* rowsOfLayer({ layers }: Moment, layer: Layer): Generator<number[]> {
  const code = layerCode(layer);
  let rows: number[] = [];
  for (let row = 1; row < layers.length; row++) {
    if (layers[row] !== code || rows.push(row) < ROWS_PER_PIECE) continue;
    yield rows;
    rows = [];
  }
  if (rows.length > 0) yield rows;
}

/** `graphs` may still be loading, so that a replica works while the follower reads and reasons. */
export async function* snapshotMessages(
  table: TripleTable,
  graphs: AsyncIterable<HeldGraph> | Iterable<HeldGraph>,
  whole: Promise<Moment>,
): AsyncGenerator<FeedMessage> {
  let quadCount = 0;
  let sentCount = 0;
  let quads = '';
  for await (const graph of graphs) {
    if (graph.origin.kind !== 'harvest') continue;
    const rows = [...new Set(graph.rows)];
    quads += quadText(table, rows, graph.name);
    quadCount += rows.length;
    if (quadCount - sentCount < ROWS_PER_PIECE) continue;
    yield { type: 'snapshot', quads };
    quads = '';
    sentCount = quadCount;
  }
  if (quads !== '') yield { type: 'snapshot', quads };

  const moment = await whole;
  for (const layer of LAYERS) {
    for (const rows of rowsOfLayer(moment, layer)) {
      quadCount += rows.length;
      yield { type: 'snapshot', quads: quadText(table, rows, LAYER_GRAPHS[layer]) };
    }
  }
  yield { type: 'ready', version: moment.version, quadCount };
}

function quadText(table: TripleTable, rows: readonly number[], graph: Iri): string {
  const { terms } = table;
  const ending = ` ${graph} .\n`;
  let text = '';
  for (const row of rows) {
    text += `${terms.termOf(table.subject(row))} ${terms.termOf(table.predicate(row))} ${terms.termOf(table.object(row))}${ending}`;
  }
  return text;
}
