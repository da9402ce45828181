/** Why a query is refused or stopped. Each limit is named by its setting. */

import { Problem } from '../problems/problem.js';

const ADVICE = 'Narrow its patterns, check that they share variables, or add a LIMIT.';

export function tooSlow({ queryTimeoutMs }: { readonly queryTimeoutMs: number }): Problem {
  return new Problem(
    'timeout',
    `The query was stopped after ${queryTimeoutMs} ms (queryTimeoutMs). ${ADVICE}`,
  );
}

export function tooMuchMemory({ maxQueryMemoryMb }: { readonly maxQueryMemoryMb: number }): Problem {
  return new Problem(
    'over-limit',
    `The query was stopped at ${maxQueryMemoryMb} MB of memory (maxQueryMemoryMb). ${ADVICE}`,
  );
}

export function tooManyRows({ maxQueryRows }: { readonly maxQueryRows: number }): Problem {
  return new Problem(
    'over-limit',
    `The answer has over ${maxQueryRows} rows (maxQueryRows). Page it with LIMIT and OFFSET, or use the export.`,
  );
}

export function tooIntricate(): Problem {
  return new Problem(
    'over-limit',
    'The query is nested or chained too deeply. Flatten it: VALUES replaces a long chain of UNION or ||.',
  );
}

export function notAQuery(): Problem {
  return new Problem('invalid', 'This is not a query. Write a SELECT, ASK, CONSTRUCT or DESCRIBE.');
}
