import type { QueryOptions } from '../index.js';
import { parseLayers } from '../rdf/layers.js';
import type { Call } from './route.js';
import { signalOf } from './send-answer.js';

/** The options for queries that are run on a caller's behalf: they wait its turn, and stop when it goes. */
export function askedBy({ client, response }: Call, layers?: string): QueryOptions {
  return { client, signal: signalOf(response), layers: parseLayers(layers) };
}
