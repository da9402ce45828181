/** A site's sample is its first pages by rank, which is a hash of the URL: the order of fetching plays no part. */

import type { Profile } from '../../extract/pipeline/jobs.js';

/** The first `size` pages among those whose URL is `like` an SQL pattern. */
export interface Stratum {
  readonly like: string;
  readonly size: number;
}

/** Enough to tell a site's template from its content. */
const WHOLE_SITE: Stratum = { like: '%', size: 16 };
/** A wrapper for a small part of a site is repaired from pages of that part. */
const PAGES_PER_WRAPPER = 12;
const MAX_WATCHED_PATTERNS = 10;

export async function strataOf({ lessons: { wrappers = [] } }: Profile): Promise<Stratum[]> {
  if (wrappers.length === 0) return [WHOLE_SITE];
  const { watchedPatternsOf } = await import('../../extract/wrappers/watched.js');
  const patterns = watchedPatternsOf(wrappers).slice(0, MAX_WATCHED_PATTERNS);
  // PostgreSQL would read a backslash as an escape. Matching too much does no harm.
  return [
    WHOLE_SITE,
    ...patterns.map((pattern) => ({ like: pattern.replace(/[*\\]/g, '%'), size: PAGES_PER_WRAPPER })),
  ];
}
