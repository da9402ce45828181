import type { Request } from 'express';
import { Problem } from '../problem.js';

/** The offered media type that the client likes best. The first is the default. */
export function negotiate<MediaType extends string>(
  request: Request,
  offers: readonly MediaType[],
): MediaType {
  request.res?.vary('Accept');
  const choice = request.accepts(...offers);
  if (choice) return choice as MediaType;
  throw new Problem(
    'not-acceptable',
    `No format that Accept names is on offer. Accept one of ${offers.join(', ')}.`,
  );
}
