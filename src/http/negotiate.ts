import type { Request } from 'express';
import { Problem } from '../problem.js';

const CHARSET = ';charset=utf-8';

/** The offered media type that the client likes best. The first is the default. */
export function negotiate<MediaType extends string>(
  request: Request,
  offers: readonly MediaType[],
): MediaType {
  request.res?.vary('Accept');
  // An `Accept` with a charset matches only an offer that has the same.
  const choice = request.accepts(offers.map((offer) => offer + CHARSET));
  if (choice) return choice.slice(0, -CHARSET.length) as MediaType;
  throw new Problem(
    'not-acceptable',
    `No format that Accept names is on offer. Accept one of ${offers.join(', ')}.`,
  );
}
