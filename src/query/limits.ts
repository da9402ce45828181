/** Why a query is refused before it runs. */

import { Problem } from '../problems/problem.js';
import type { Settings } from '../settings/settings.js';

export { tooIntricate } from '../sparql/problems.js';

export function checkLength(text: string, { maxQueryBytes }: Settings): void {
  if (Buffer.byteLength(text) <= maxQueryBytes) return;
  throw new Problem('too-large', `The query is over ${maxQueryBytes} bytes long (maxQueryBytes). Split it.`);
}

export function closing(): Problem {
  return new Problem('unavailable', 'The knowledge base is closing. Try again once it has restarted.');
}
