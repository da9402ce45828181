/** Which variables a pattern binds, after section 18.2.1 of SPARQL 1.1 Query. */

import type { Pattern, QuerySelect } from '@traqula/rules-sparql-1-2';
import { variablesIn } from './nodes.js';

/** Those that some solution may bind. */
export function inScope(patterns: readonly Pattern[]): string[] {
  return [...new Set(patterns.flatMap(inScopeOfOne))];
}

function inScopeOfOne(pattern: Pattern): string[] {
  switch (pattern.subType) {
    case 'bgp':
    case 'values':
      return variablesIn(pattern);
    case 'filter':
    case 'minus':
      return [];
    case 'bind':
      return [pattern.variable.value];
    case 'select':
      return columnsOf(pattern);
    case 'graph':
      return [...variablesIn(pattern.name), ...inScope(pattern.patterns)];
    default:
      return inScope(pattern.patterns);
  }
}

export function columnsOf({ variables, where, values }: QuerySelect): string[] {
  return variables.flatMap((column) => {
    if (column.type === 'wildcard') return inScope(values ? [where, values] : [where]);
    return column.type === 'term' ? column.value : column.variable.value;
  });
}

/** Some of those that every solution binds. */
export function alwaysBound(patterns: readonly Pattern[]): string[] {
  return patterns.flatMap((pattern) => {
    if (pattern.subType === 'bgp') return variablesIn(pattern);
    return pattern.subType === 'group' || pattern.subType === 'graph' ? alwaysBound(pattern.patterns) : [];
  });
}
