/** Chooses an answer's format from the `format` parameter, else from `Accept`. */

import type { Request } from 'express';
import { LRUCache } from 'lru-cache';
import type { AnswerFormat } from '../api/sparql.js';
import { ANSWER_MEDIA_TYPES, GRAPH_MEDIA_TYPES, RESULT_MEDIA_TYPES } from '../api/sparql.js';
import { getOrInsert } from '../collections/get-or-insert.js';
import type { QueryForm } from '../index.js';
import { Problem } from '../problems/problem.js';
import { negotiate } from './negotiate.js';

/** Names and media types, each with the format that it stands for. The first media type is the default. */
type Offers = ReadonlyMap<string, AnswerFormat>;

function offersOf(mediaTypes: object, aliases: Record<string, AnswerFormat>): Offers {
  const formats = Object.keys(mediaTypes) as AnswerFormat[];
  return new Map([
    ...formats.flatMap((format) =>
      format === 'spreadsheet' ? [] : [[ANSWER_MEDIA_TYPES[format], format] as const],
    ),
    ...formats.map((format) => [format, format] as const),
    ...Object.entries(aliases),
  ]);
}

const RESULT_OFFERS = offersOf(RESULT_MEDIA_TYPES, {
  'application/json': 'json',
  'application/xml': 'xml',
  'text/xml': 'xml',
});
const GRAPH_OFFERS = offersOf(GRAPH_MEDIA_TYPES, {
  'application/json': 'jsonld',
  'application/xml': 'rdfxml',
  'text/plain': 'ntriples',
  'text/n3': 'turtle',
  json: 'jsonld',
  'json-ld': 'jsonld',
  xml: 'rdfxml',
  rdf: 'rdfxml',
  'rdf+xml': 'rdfxml',
  ttl: 'turtle',
  n3: 'turtle',
  nt: 'ntriples',
});

/** Clients repeat a few `Accept` headers, and reading one takes longer than sending a kept answer. */
const accepted = new LRUCache<string, AnswerFormat>({ max: 100 });

/** A name that is not on offer is an error, unless it is Virtuoso's `auto` or there is an `Accept` to go by. */
export function chooseFormat(request: Request, form: QueryForm, name: string | undefined): AnswerFormat {
  const offers = form === 'select' || form === 'ask' ? RESULT_OFFERS : GRAPH_OFFERS;
  const { accept = '*/*' } = request.headers;
  // An unescaped + in a query string arrives as a space.
  const named = name && offers.get(name.trim().toLowerCase().replaceAll(' ', '+'));
  if (named) return named;
  if (name && name !== 'auto' && accept === '*/*') {
    const names = [...new Set(offers.values())].join(', ');
    throw new Problem('not-acceptable', `This answer cannot be written as "${name}". Choose from ${names}.`);
  }

  const key = `${form} ${accept}`;
  const mediaTypes = (): string[] => [...offers.keys()].filter((offer) => offer.includes('/'));
  return getOrInsert<string, AnswerFormat>(accepted, key, () =>
    offers.get(negotiate(request, mediaTypes()))!,
  );
}
