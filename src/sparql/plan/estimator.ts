/** Estimates what any pattern gives and takes, from the counts of its triple patterns. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type {
  Closure,
  Expression,
  Group,
  Join,
  Pattern,
  Select,
  TriplePattern,
  Variable,
} from '../algebra/algebra.js';
import { isVariable } from '../algebra/algebra.js';
import type { Variables } from '../algebra/variables.js';
import { common, scopeOf, variablesOf } from '../algebra/variables.js';
import type { Context } from '../context.js';
import { isCostly } from '../expressions/compile.js';
import type { Test } from '../expressions/truth.js';
import { TRUE } from '../expressions/truth.js';
import type { Domain, Domains, Estimate } from './counts.js';
import { COST_PER_ROW, estimateTriple } from './counts.js';
import type { OrderedJoin, Sieve } from './join-order.js';
import { orderJoin, TRIFLING_COST } from './join-order.js';

/** The share of the rows that a filter is taken to keep, until it has been tried on a sample. */
export const USUAL_SHARE = 0.4;
const SAMPLE_SIZE = 128;
/** Added to a sample, so that no filter is taken to keep nothing. */
const ASSUMED_HITS = 0.25;
/** A string function or EXISTS, as against a search of an index. */
const COST_OF_COSTLY_FILTER = 8;
/** How many times as many nodes a repeated path is taken to reach as one step does. */
const REACH_PER_STEP = 4;

const NO_DOMAINS: Domains = new Map();

export class Estimator {
  readonly #estimates = new Map<Pattern, Map<string, Estimate>>();
  readonly #shares = new Map<Expression, number>();

  constructor(
    private readonly context: Context,
    private readonly compile: (condition: Expression) => Test,
  ) {}

  estimate(pattern: Pattern, bound: Domains): Estimate {
    const known = getOrInsert(this.#estimates, pattern, () => new Map());
    let key = '';
    for (const variable of scopeOf(pattern).mentioned) key += `${bound.get(variable)?.size ?? ''} `;
    return getOrInsert(known, key, () => this.#estimate(pattern, bound));
  }

  /** Given what is `needed` after the join, it knows which matches are only counted. */
  order(join: Join, bound: Domains, needed?: Variables): OrderedJoin {
    this.context.budget.checkStop();
    const unread = needed && unreadVariables(join, needed);
    const estimate = (operand: Pattern, before: Domains): Estimate =>
      unread?.size && operand.type === 'triple'
        ? collapsed(this.estimate(operand, before), before, unread)
        : this.estimate(operand, before);
    const guessed = orderJoin(join.operands, bound, { estimate, sieves: this.#sieves(join, false) });
    if (guessed.cost < TRIFLING_COST || join.filters.length === 0) return guessed;
    return orderJoin(join.operands, bound, { estimate, sieves: this.#sieves(join, true) });
  }

  shareOf(condition: Expression): number {
    return this.#shares.get(condition) ?? USUAL_SHARE;
  }

  #sieves({ operands, filters }: Join, isSampled: boolean): Map<Variable, Sieve> {
    const sieves = new Map<Variable, Sieve>();
    for (const condition of filters) {
      const [variable, ...others] = variablesOf(condition);
      if (variable === undefined || others.length > 0) continue;
      const isHinted = operands.some((operand) => operand.type === 'values' && operand.columns.has(variable));
      if (isHinted) this.#shares.set(condition, 1);
      else if (isSampled && operands.length > 1) this.#sample(condition, variable, operands);
      const { share, cost } = sieves.get(variable) ?? { share: 1, cost: 0 };
      const ownCost = isCostly(condition) ? COST_OF_COSTLY_FILTER : COST_PER_ROW;
      sieves.set(variable, { share: share * this.shareOf(condition), cost: cost + share * ownCost });
    }
    return sieves;
  }

  #sample(condition: Expression, variable: Variable, operands: readonly Pattern[]): void {
    const source = operands.find(
      (operand): operand is TriplePattern =>
        operand.type === 'triple' && !isVariable(operand.predicate) && operand.object === variable,
    );
    if (!source || this.#shares.has(condition)) return;
    const ids = this.context.graph.sample('pos', source.predicate as number, SAMPLE_SIZE);
    if (ids.length === 0) return;
    const truths = this.compile(condition)({ length: ids.length, columns: new Map([[variable, ids]]) });
    const hits = truths.filter((truth) => truth === TRUE).length;
    this.#shares.set(condition, (hits + ASSUMED_HITS) / (ids.length + ASSUMED_HITS));
  }

  #estimate(pattern: Pattern, bound: Domains): Estimate {
    switch (pattern.type) {
      case 'triple':
        return estimateTriple(pattern, bound, this.context);
      case 'join':
        return this.order(pattern, bound);
      case 'values': {
        const full = [...scopeOf(pattern).certain];
        const domains = full.map(
          (name) => [name, { size: pattern.length, ids: pattern.columns.get(name) }] as const,
        );
        return asTable(pattern.length, new Map(domains), bound);
      }
      case 'graphs': {
        const size = this.context.graph.keyCount('gpso');
        return isVariable(pattern.graph)
          ? asTable(size, new Map([[pattern.graph, { size }]]), bound)
          : asTable(1, NO_DOMAINS, bound);
      }
      case 'equal': {
        const domain = pattern.variables.map((variable) => bound.get(variable)).find(Boolean);
        const others = pattern.variables.filter((variable) => !bound.has(variable));
        if (!domain) {
          return { rows: Number.MAX_SAFE_INTEGER, cost: Number.MAX_SAFE_INTEGER, domains: NO_DOMAINS };
        }
        return { rows: 1, cost: 0, domains: new Map(others.map((variable) => [variable, domain])) };
      }
      case 'union':
        return sumOf(
          pattern.branches.map((branch) => this.estimate(branch, bound)),
          scopeOf(pattern).certain,
        );
      case 'closure':
        return this.#closure(pattern, bound);
      case 'select':
      case 'group':
        return this.#subquery(pattern, bound);
      case 'bind': {
        const { rows, cost, domains } = this.estimate(pattern.left, bound);
        const withOwn = bound.has(pattern.variable)
          ? domains
          : new Map(domains).set(pattern.variable, { size: rows });
        return { rows, cost: cost + rows, domains: withOwn };
      }
      default: {
        const left = this.estimate(pattern.left, bound);
        const right = this.estimate(pattern.right, new Map([...bound, ...left.domains]));
        const rows = pattern.type === 'optional' ? left.rows * Math.max(right.rows, 1) : left.rows;
        return { rows, cost: left.cost + left.rows * right.cost, domains: left.domains };
      }
    }
  }

  #closure(closure: Closure, bound: Domains): Estimate {
    const [subject, object] = [closure.subject, closure.object].map((slot) =>
      isVariable(slot) ? bound.get(slot) : { size: 1, ids: Int32Array.of(slot) },
    );
    const isBackward = walksBackward(closure, bound);
    const start = isBackward ? object : subject;
    const step = this.estimate(
      closure.step,
      start ? new Map(bound).set(isBackward ? closure.to : closure.from, start) : bound,
    );
    const stays = start ? 1 : this.context.defaultGraph.keyCount('osp');
    const reach = step.rows * (closure.repeats ? REACH_PER_STEP : 1) + (closure.mayStay ? stays : 0);
    const unbound = [...scopeOf(closure).certain].filter((variable) => !bound.has(variable));
    const size = start?.ids
      ? reach
      : Math.max(reach, step.domains.get(isBackward ? closure.from : closure.to)?.size ?? 0);
    const domains = new Map(unbound.map((variable) => [variable, { size }]));
    if (!subject || !object) return { rows: reach, cost: step.cost + 2 * reach, domains };
    const end = isBackward ? subject : object;
    return {
      rows: Math.min(reach / Math.max(end.size, 1), 1),
      cost: start!.ids ? 2 : step.cost + 2 * reach,
      domains,
    };
  }

  #subquery(pattern: Select | Group, bound: Domains): Estimate {
    const keys = common(passableVariables(pattern), bound);
    const inner = this.estimate(pattern.input, new Map(keys.map((key) => [key, bound.get(key)!])));
    const sizeOf = (variable: Variable): number =>
      keys.includes(variable) ? 1 : (inner.domains.get(variable)?.size ?? inner.rows);
    const parting =
      pattern.type === 'group' ? pattern.keys : pattern.isDistinct ? pattern.variables : undefined;
    const most = parting?.reduce((product, variable) => product * sizeOf(variable), 1) ?? Infinity;
    const rows = Math.min(
      inner.rows,
      most,
      pattern.type === 'select' && !isVariable(pattern.graph) ? pattern.limit : Infinity,
    );
    const own = [...scopeOf(pattern).possible].filter((variable) => !keys.includes(variable));
    const table = asTable(
      rows,
      new Map(own.map((variable) => [variable, { size: Math.min(sizeOf(variable), rows) }])),
      bound,
    );
    // One that cannot use what is bound costs the same wherever it comes.
    return passableVariables(pattern).length > 0 ? { ...table, cost: table.cost + inner.cost } : table;
  }
}

/** A path is walked from a constant if it has one, else from an end that is bound. */
export function walksBackward(
  { subject, object }: Closure,
  bound: { has(variable: Variable): boolean },
): boolean {
  if (!isVariable(subject) || !isVariable(object)) return isVariable(subject);
  return !bound.has(subject) && bound.has(object);
}

/** The variables whose values may be given to a subquery beforehand, without changing its rows for those values. */
export function passableVariables(pattern: Select | Group): Variable[] {
  if (pattern.type === 'group') return pattern.seed ? [] : [...scopeOf(pattern).certain];
  const isWhole = pattern.offset === 0 && pattern.limit === Infinity;
  return isWhole ? [...scopeOf(pattern).certain] : [];
}

function asTable(length: number, columns: Domains, bound: Domains): Estimate {
  let rows = length;
  const domains = new Map<Variable, Domain>();
  for (const [variable, domain] of columns) {
    const before = bound.get(variable);
    if (before) rows /= Math.max(before.size, domain.size, 1);
    if (!before || domain.size < before.size) domains.set(variable, domain);
  }
  return { rows, cost: (1 + rows) * COST_PER_ROW, domains };
}

function sumOf(estimates: readonly Estimate[], certain: Variables): Estimate {
  const domains = new Map<Variable, Domain>();
  for (const [variable, { size }] of estimates.flatMap((estimate) => [...estimate.domains])) {
    if (certain.has(variable)) domains.set(variable, { size: size + (domains.get(variable)?.size ?? 0) });
  }
  const rows = estimates.reduce((sum, estimate) => sum + estimate.rows, 0);
  return { rows, cost: estimates.reduce((sum, estimate) => sum + estimate.cost, 0), domains };
}

/** Those that one operand binds and nothing reads. */
function unreadVariables({ operands, filters }: Join, needed: Variables): Variables {
  const seen = variablesOf(...filters);
  const unread = new Set<Variable>();
  for (const variable of operands.flatMap((operand) => [...scopeOf(operand).mentioned])) {
    if (seen.has(variable) || needed.has(variable)) unread.delete(variable);
    else unread.add(variable);
    seen.add(variable);
  }
  return unread;
}

/** Matches that differ only in unread variables become one row. */
function collapsed(estimate: Estimate, bound: Domains, unread: Variables): Estimate {
  const made = [...estimate.domains].filter(([variable]) => !bound.has(variable));
  const read = made.filter(([variable]) => !unread.has(variable));
  if (read.length === made.length || read.length > 1) return estimate;
  const rows = Math.min(estimate.rows, read[0]?.[1].size ?? 1);
  return { ...estimate, rows, cost: estimate.cost - (estimate.rows - rows) * COST_PER_ROW };
}
