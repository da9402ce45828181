/** The reason that comes unasked with an empty answer. Looking for it must not fail the answer, or hold it up long. */

import type { Emptiness } from '../api/sparql.js';
import type { Answer, QueryOptions } from '../index.js';
import { Problem } from '../problems/problem.js';

const PATIENCE_MS = 5000;
const UNEXPLAINED = 'Nothing matches.';

export async function reasonForNothing(
  { isFederated }: Answer,
  options: QueryOptions,
  explain: (options: QueryOptions) => Promise<Emptiness>,
): Promise<string> {
  // Each trial of a part of the query would call the other endpoint again.
  if (isFederated) return UNEXPLAINED;
  const patience = AbortSignal.timeout(PATIENCE_MS);
  const signal = AbortSignal.any([patience, ...(options.signal ? [options.signal] : [])]);
  try {
    return (await explain({ ...options, signal })).reason ?? UNEXPLAINED;
  } catch (error) {
    if (patience.aborted || error instanceof Problem) return UNEXPLAINED;
    throw error;
  }
}
