import type { Layer } from '../rdf/layers.js';
import type { Quad, Triple } from '../rdf/term.js';

/** What a replica is told, in order. Quads are N-Quads text: the page graphs, and the layers' graphs. */
export type FeedMessage =
  /** Part of the state at the time of subscribing. */
  | { readonly type: 'snapshot'; readonly quads: string }
  /** The snapshot is whole. */
  | { readonly type: 'ready'; readonly version: number; readonly quadCount: number }
  /** Whole commits with their consequences, to be applied between two queries. */
  | { readonly type: 'changes'; readonly version: number; readonly added: string; readonly removed: string };

export interface ExportChoice {
  readonly layers?: readonly Layer[];
  readonly providerId?: string;
  /** `quads` keeps each fact in its page's graph; `triples` gives the merged graph, each triple once. */
  readonly shape: 'quads' | 'triples';
}

/** Follows the log. Starts at the first call that needs the merged graph. */
export class Knowledge {
  constructor(_parts: object) {}

  /** Resolves when every subscriber has been told of all commits so far; at once if not started. */
  async catchUp(): Promise<void> {}

  /** Gives the function that ends the subscription. The listener's promise holds back the snapshot. */
  subscribe(_listener: (message: FeedMessage) => void | Promise<void>): () => void {
    return () => {};
  }

  /** In batches. */
  async *export(_choice: ExportChoice): AsyncGenerator<readonly (Triple | Quad)[]> {}

  async close(): Promise<void> {}
}
