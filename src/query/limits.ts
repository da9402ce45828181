/** Why a query is refused or stopped, in the same words whichever engine ran them. */

import { Problem } from '../problem.js';
import type { Settings } from '../settings/settings.js';

const ADVICE = 'Narrow its patterns, check that they share variables, or add a LIMIT.';

export function tooSlow({ queryTimeoutMs }: Settings): Problem {
  return new Problem(
    'timeout',
    `The query was stopped after ${queryTimeoutMs} ms (queryTimeoutMs). ${ADVICE}`,
  );
}

export function tooMuchMemory({ maxQueryMemoryMb }: Settings): Problem {
  return new Problem(
    'over-limit',
    `The query was stopped at ${maxQueryMemoryMb} MB of memory (maxQueryMemoryMb). ${ADVICE}`,
  );
}

export function tooManyRows({ maxQueryRows }: Pick<Settings, 'maxQueryRows'>): Problem {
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

export function checkLength(text: string, { maxQueryBytes }: Settings): void {
  if (Buffer.byteLength(text) <= maxQueryBytes) return;
  throw new Problem('too-large', `The query is over ${maxQueryBytes} bytes long (maxQueryBytes). Split it.`);
}

export function notAQuery(): Problem {
  return new Problem('invalid', 'This is not a query. Write a SELECT, ASK, CONSTRUCT or DESCRIBE.');
}

export function closing(): Problem {
  return new Problem('unavailable', 'The knowledge base is closing. Try again once it has restarted.');
}
