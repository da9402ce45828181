import type { AnswerChoice } from '../api/sparql.js';
import { ANSWER_MEDIA_TYPES } from '../api/sparql.js';
import type { QueryOptions, QueryTree } from '../index.js';
import { parseLayers } from '../rdf/layers.js';
import type { Call } from './route.js';

/** For a route's `produces`. */
export const ANSWER_TYPES = [...new Set(Object.values(ANSWER_MEDIA_TYPES))];

/** Runs a query for the caller, and sends the answer in the format that was asked for. */
export async function sendAnswer(
  { loom, client, response }: Call,
  query: string | QueryTree,
  choice: AnswerChoice & Pick<QueryOptions, 'dataset'>,
): Promise<void> {
  const answer = await loom.sparql.query(query, { client, layers: parseLayers(choice.layers) });
  response.type(ANSWER_MEDIA_TYPES[answer.format]).send(answer.body);
}
