/** Which variables a pattern binds and reads. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Expression, Pattern, Variable } from './algebra.js';
import { isVariable } from './algebra.js';

export type Variables = ReadonlySet<Variable>;

export interface Scope {
  /** Those that every solution binds. */
  readonly certain: Variables;
  /** Those that some solution may bind. */
  readonly possible: Variables;
  /** Those too that it only reads. A subquery's own are left out. */
  readonly mentioned: Variables;
}

export const NONE: Variables = new Set();

/** In the order in which they first come. */
export function union(...sets: Iterable<Variable>[]): Set<Variable> {
  const all = new Set<Variable>();
  for (const set of sets) for (const variable of set) all.add(variable);
  return all;
}

export function common(some: Iterable<Variable>, others: { has(variable: Variable): boolean }): Variable[] {
  return [...some].filter((variable) => others.has(variable));
}

export function variablesOf(...expressions: readonly Expression[]): Set<Variable> {
  const found = new Set<Variable>();
  const visit = (expression: Expression): void => {
    if (typeof expression === 'number') return;
    if (isVariable(expression)) found.add(expression);
    else if (expression.type === 'call') expression.args.forEach(visit);
    else for (const variable of scopeOf(expression.pattern).mentioned) found.add(variable);
  };
  expressions.forEach(visit);
  return found;
}

/** A `WeakMap` would keep every query's scopes alive past the young heap, where garbage is cheap. */
const scopes = new Map<Pattern, Scope>();

export function scopeOf(pattern: Pattern): Scope {
  return getOrInsert(scopes, pattern, () => findScope(pattern));
}

/** To be called after each query. */
export function forgetScopes(): void {
  scopes.clear();
}

function findScope(pattern: Pattern): Scope {
  switch (pattern.type) {
    case 'triple':
      return binding([pattern.subject, pattern.predicate, pattern.object, pattern.graph].filter(isVariable));
    case 'closure':
      return binding([pattern.subject, pattern.object, pattern.graph].filter(isVariable));
    case 'graphs':
      return binding([pattern.graph].filter(isVariable));
    case 'equal':
      return binding(pattern.variables, () => false);
    case 'values':
      return binding([...pattern.columns.keys()], (variable) => !pattern.columns.get(variable)!.includes(0));
    case 'select':
      return binding(pattern.variables, (variable) => scopeOf(pattern.input).certain.has(variable));
    case 'group':
      return binding(
        [...pattern.keys, ...pattern.aggregates.map(({ variable }) => variable)],
        (variable) => pattern.keys.includes(variable) && scopeOf(pattern.input).certain.has(variable),
      );
    case 'join': {
      const parts = pattern.operands.map(scopeOf);
      return {
        certain: union(...parts.map((part) => part.certain)),
        possible: union(...parts.map((part) => part.possible)),
        mentioned: union(...parts.map((part) => part.mentioned), variablesOf(...pattern.filters)),
      };
    }
    case 'union': {
      const parts = pattern.branches.map(scopeOf);
      return {
        certain: new Set(parts.reduce((kept, part) => common(kept, part.certain), [...parts[0]!.certain])),
        possible: union(...parts.map((part) => part.possible)),
        mentioned: union(...parts.map((part) => part.mentioned)),
      };
    }
    case 'optional':
      return extended(pattern, scopeOf(pattern.right).possible);
    case 'minus':
      return extended(pattern, NONE);
    case 'bind':
      return extended(pattern, [pattern.variable]);
  }
}

function binding(variables: readonly Variable[], isCertain?: (variable: Variable) => boolean): Scope {
  const possible = new Set(variables);
  return {
    certain: isCertain ? new Set(variables.filter(isCertain)) : possible,
    possible,
    mentioned: possible,
  };
}

/** A pattern that takes the solutions of its left side one by one. */
export type Extension = Extract<Pattern, { left: Pattern }>;

function extended(pattern: Extension, added: Iterable<Variable>): Scope {
  const { certain, possible, mentioned } = scopeOf(pattern.left);
  return { certain, possible: union(possible, added), mentioned: union(mentioned, readBy(pattern), added) };
}

/** What an extension looks at in each solution. */
export function readBy(pattern: Extension): Variables {
  if (pattern.type === 'bind') return variablesOf(pattern.expression);
  const { mentioned } = scopeOf(pattern.right);
  return pattern.type === 'minus' ? mentioned : union(mentioned, variablesOf(...pattern.filters));
}

/** The variables that the pattern would see differently if the outside bound them before it ran. */
export function sensitiveVariables(pattern: Pattern): Variable[] {
  if (pattern.type !== 'join' && !('left' in pattern)) return [];
  const read = pattern.type === 'join' ? variablesOf(...pattern.filters) : readBy(pattern);
  const { certain } = scopeOf(pattern);
  return [...read].filter((variable) => !certain.has(variable));
}
