import type { Response } from 'express';
import type { AnswerChoice } from '../api/sparql.js';
import { ANSWER_MEDIA_TYPES } from '../api/sparql.js';
import type { Answer, QueryOptions, QueryTree } from '../index.js';
import { parseLayers } from '../rdf/layers.js';
import { chooseFormat } from './answer-format.js';
import type { Call } from './route.js';

/** For a route's `produces`. */
export const ANSWER_TYPES = [...new Set(Object.values(ANSWER_MEDIA_TYPES))];

/** Runs a query for the caller, and sends the answer in the format that was asked for. */
export async function sendAnswer(
  call: Call,
  query: string | QueryTree,
  choice: AnswerChoice & Pick<QueryOptions, 'dataset' | 'base'>,
): Promise<void> {
  const answer = await call.loom.sparql.query(query, {
    client: call.client,
    signal: signalOf(call.response),
    layers: choice.layers ? parseLayers(choice.layers) : undefined,
    dataset: choice.dataset,
    base: choice.base,
    format: (form) => chooseFormat(call.request, form, choice.format),
  });
  writeAnswer(call, answer);
}

export function writeAnswer({ request, response }: Call, { format, body, digest }: Answer): void {
  const mediaType = ANSWER_MEDIA_TYPES[format];
  // The tag is weak, since compression changes the bytes.
  response.setHeader('ETag', `W/"${digest}"`);
  response.setHeader('Cache-Control', 'no-cache');
  response.setHeader('Vary', 'Accept');
  if (request.headers['if-none-match'] && request.fresh) return void response.status(304).end();
  response.setHeader(
    'Content-Type',
    mediaType.startsWith('text/') ? `${mediaType}; charset=utf-8` : mediaType,
  );
  response.setHeader('Content-Length', body.length);
  if (format === 'spreadsheet') response.attachment('answer.csv');
  response.end(body);
}

const signals = new WeakMap<object, AbortSignal>();

/** Tells when the client has gone. It belongs to the connection, so that a request need not make its own. */
export function signalOf({ req: { socket } }: Response): AbortSignal {
  let signal = signals.get(socket);
  if (!signal) {
    const controller = new AbortController();
    if (socket.destroyed) controller.abort();
    else socket.once('close', () => controller.abort());
    signal = controller.signal;
    signals.set(socket, signal);
  }
  return signal;
}
