import type { Request } from 'express';
import Negotiator from 'negotiator';
import { Problem } from '../problems/problem.js';

/** All but the weight. A parameter such as `charset`, `header` or `profile` would match only an offer that has it. */
const PARAMETERS = /;(?!\s*q=)(?:"[^"]*"|[^;,"])*/gi;

/** The offered media type that the client likes best, if it takes any. The first is the default. */
export function preferredOf<MediaType extends string>(
  request: Request,
  offers: readonly MediaType[],
): MediaType | undefined {
  const accept = request.headers.accept?.replace(PARAMETERS, '') || '*/*';
  return new Negotiator({ headers: { accept } }).mediaType([...offers]) as MediaType | undefined;
}

/** The same, but refuses a client that takes none. */
export function negotiate<MediaType extends string>(
  request: Request,
  offers: readonly MediaType[],
): MediaType {
  request.res?.vary('Accept');
  const choice = preferredOf(request, offers);
  if (choice) return choice;
  throw new Problem(
    'not-acceptable',
    `No format that Accept names is on offer. Accept one of ${offers.join(', ')}.`,
  );
}
