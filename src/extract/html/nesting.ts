import { Problem } from '../../problems/problem.js';

export function tooDeep(maxNesting: number): Problem {
  const message = `The page's elements nest more than ${maxNesting} deep (maxPageNesting). Look for tags that are never closed.`;
  return new Problem('over-limit', message);
}
