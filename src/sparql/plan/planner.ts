/**
 * Turns the algebra into a pipeline. Each step joins the solutions so far with one pattern, and keeps only the
 * variables that later steps need, listed with the soonest first. A pattern whose meaning would change if it saw
 * those solutions is evaluated by itself, and joined as a table.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type {
  Bind,
  Expression,
  Minus,
  Optional,
  Pattern,
  TriplePattern,
  Variable,
} from '../algebra/algebra.js';
import { call, hasExists, isVariable, isVolatile } from '../algebra/algebra.js';
import type { Variables } from '../algebra/variables.js';
import {
  common,
  NONE,
  readBy,
  scopeOf,
  sensitiveVariables,
  union,
  variablesOf,
} from '../algebra/variables.js';
import type { Context } from '../context.js';
import { Compiler } from '../expressions/compile.js';
import type { Test } from '../expressions/truth.js';
import type { Batch, Operator } from '../operators/batch.js';
import { ONE_SOLUTION, project } from '../operators/batch.js';
import { antiJoin, chain, either, leftJoin, semiJoin } from '../operators/combining.js';
import { assign, equate, keep } from '../operators/row-by-row.js';
import { scan } from '../operators/scan.js';
import { joinSeparate, joinTable } from '../operators/table-join.js';
import { Estimator } from './estimator.js';
import { stagesOf } from './join-stages.js';
import { planClosure } from './paths.js';
import type { Planning, Stage } from './planning.js';
import type { Known, Step } from './step.js';
import { NOTHING_KNOWN } from './step.js';
import { planSubquery } from './subqueries.js';

export class Planner implements Planning {
  readonly context: Context;
  readonly estimator: Estimator;
  #madeCount = 0;

  constructor(context: Context) {
    this.context = context;
    this.estimator = new Estimator(context, (condition) => this.compiler(NOTHING_KNOWN, []).test(condition));
  }

  plan(pattern: Pattern, known: Known, needed: Variables): Step {
    const isSensitive = (variable: Variable): boolean =>
      known.possible.has(variable) && !known.fixed.has(variable);
    if (known.possible.size > 0 && sensitiveVariables(pattern).some(isSensitive)) {
      return this.#separately(pattern, known, needed);
    }
    const { context } = this;
    switch (pattern.type) {
      case 'triple':
        return { run: scan(pattern, needed, context), label: labelOf(pattern), parts: [] };
      case 'values': {
        const run = joinTable(pattern, needed, context.budget);
        const [first] = pattern.columns.values();
        const terms = pattern.columns.size === 1 ? Array.from(first!) : [];
        return { run, label: ['values', [...pattern.columns.keys()], terms], parts: [] };
      }
      case 'graphs':
        return {
          run: this.#graphs(pattern.graph, needed),
          label: ['each graph', [pattern.graph]],
          parts: [],
        };
      case 'equal':
        return {
          run: (input) => equate(input, pattern, needed, context),
          label: ['equate', pattern.variables],
          parts: [],
        };
      case 'union': {
        const parts = pattern.branches.map((branch) => this.sequence([this.stage(branch)], known, needed));
        const branches = parts.map((part): Step => ({ run: part.run, label: ['branch'], parts: [part] }));
        const operators = parts.map(({ run }) => run);
        return { run: (input) => either(input, operators), label: ['union'], parts: branches };
      }
      case 'join':
        return this.sequence(stagesOf(pattern, known, needed, this), known, needed);
      case 'closure':
        return planClosure(pattern, known, needed, this);
      case 'select':
      case 'group':
        return planSubquery(pattern, known, needed, this);
      default:
        return this.sequence([this.stage(pattern.left), this.#extension(pattern)], known, needed);
    }
  }

  stage(pattern: Pattern): Stage {
    return {
      reads: scopeOf(pattern).mentioned,
      plan: (known, needed) => this.plan(pattern, known, needed),
      after: (known) => {
        const { rows, domains } = this.estimator.estimate(pattern, known.domains);
        const { certain, possible } = scopeOf(pattern);
        return {
          rows: known.rows * rows,
          certain: union(known.certain, certain),
          possible: union(known.possible, possible),
          domains: new Map([...known.domains, ...domains]),
          fixed: known.fixed,
        };
      },
    };
  }

  sequence(stages: readonly Stage[], before: Known, needed: Variables): Step {
    const neededAfter = [needed];
    for (const { reads, takesAnyOrder } of stages.slice(1).reverse()) {
      const later = neededAfter.at(-1)!;
      neededAfter.push(takesAnyOrder ? union(later, reads) : union(reads, later));
    }
    let known = before;
    const parts = stages.map((stage) => {
      const { run, label, parts: inner } = stage.plan(known, neededAfter.pop()!);
      known = stage.after(known);
      return { run, label, parts: inner, rows: known.rows };
    });
    const operators = parts.map(({ run }) => run);
    return { run: chain(operators, this.context.budget), label: [], parts };
  }

  compiler(known: Known, parts: Step[]): Compiler {
    return new Compiler(this.context, (pattern) => {
      const { step, flag } = this.tester(pattern, { ...known, fixed: known.possible });
      parts.push({ run: step.run, label: ['exists'], parts: [step] });
      return flag;
    });
  }

  tester(pattern: Pattern, known: Known): { step: Step; flag: (batch: Batch) => Uint8Array } {
    const row = this.#newVariable();
    const { mentioned } = scopeOf(pattern);
    const step = this.sequence([this.stage(pattern)], known, new Set([row]));
    return { step, flag: (batch) => semiJoin(project(batch, mentioned), step.run, row, this.context) };
  }

  #newVariable(): Variable {
    return `#row${++this.#madeCount}`;
  }

  #separately(pattern: Pattern, known: Known, needed: Variables): Step {
    const variables = new Set(common(union(known.possible, needed), scopeOf(pattern).possible));
    const part = this.plan(pattern, NOTHING_KNOWN, variables);
    const run = joinSeparate(() => part.run(ONE_SOLUTION), variables, needed, this.context.budget);
    return { run, label: ['join with the table of'], parts: [part] };
  }

  #graphs(graph: Variable | number, needed: Variables): Operator {
    const { graph: reader, graphMarks, budget } = this.context;
    if (!isVariable(graph)) {
      const { start, end } = reader.select('gpso', [graph], graphMarks);
      return (input) => (start < end ? [input] : []);
    }
    const names = reader.keys('gpso', graphMarks);
    return joinTable({ length: names.length, columns: new Map([[graph, names]]) }, needed, budget);
  }

  filter(condition: Expression): Stage {
    return {
      reads: variablesOf(condition),
      takesAnyOrder: !hasExists(condition),
      plan: (known, needed) => {
        const parts: Step[] = [];
        const test = this.compiler(known, parts).test(condition);
        return {
          run: keep(test, isVolatile(condition), needed, this.context),
          label: ['filter', [condition]],
          parts,
        };
      },
      after: (known) => ({ ...known, rows: known.rows * this.estimator.shareOf(condition) }),
    };
  }

  #extension(pattern: Optional | Minus | Bind): Stage {
    const added =
      pattern.type === 'bind'
        ? [pattern.variable]
        : pattern.type === 'optional'
          ? scopeOf(pattern.right).possible
          : NONE;
    return {
      reads: union(readBy(pattern), added),
      plan: (known, needed) => {
        if (pattern.type === 'bind') return this.#bind(pattern, known, needed);
        return pattern.type === 'minus'
          ? this.#minus(pattern, known, needed)
          : this.#optional(pattern, known, needed);
      },
      after: (known) => {
        const growth =
          pattern.type === 'optional' ? this.estimator.estimate(pattern.right, known.domains).rows : 1;
        return { ...known, rows: known.rows * Math.max(growth, 1), possible: union(known.possible, added) };
      },
    };
  }

  #bind({ variable, expression }: Bind, known: Known, needed: Variables): Step {
    const parts: Step[] = [];
    const evaluate = this.compiler(known, parts).evaluator(expression);
    const run = assign(variable, evaluate, isVolatile(expression), needed, this.context);
    return { run, label: ['bind', [expression], 'as', [variable]], parts };
  }

  #optional({ right, filters }: Optional, known: Known, needed: Variables): Step {
    const row = this.#newVariable();
    const stages = [this.stage(right), ...filters.map((condition) => this.filter(condition))];
    const part = this.sequence(stages, known, union(needed, [row]));
    return { run: (input) => leftJoin(input, part.run, row, needed), label: ['optional'], parts: [part] };
  }

  /** A solution goes if it joins with one of the right side that has a variable in common with it. */
  #minus({ left, right, graph }: Minus, known: Known, needed: Variables): Step {
    const row = this.#newVariable();
    const { certain, possible } = scopeOf(right);
    const shared = new Set(common(scopeOf(left).possible, possible));
    const passed = union(shared, known.fixed);
    const parts = new Map<string, Step>();
    const testFor = (bound: Variable[]): Test | undefined => {
      const own = bound.filter((variable) => variable !== graph);
      if (own.length === 0) return undefined;
      const hasAny = call('||', ...own.map((variable) => call('bound', variable)));
      const isSure = own.some((variable) => certain.has(variable));
      const pattern: Pattern = isSure ? right : { type: 'join', operands: [right], filters: [hasAny] };
      const domains = new Map(
        bound.map((variable) => [variable, known.domains.get(variable) ?? { size: known.rows }]),
      );
      const fixed = isSure ? known.fixed : NONE;
      const seen = {
        rows: known.rows,
        certain: new Set(bound),
        possible: union(bound, known.fixed),
        domains,
        fixed,
      };
      const { run } = getOrInsert(parts, bound.join(' '), () =>
        this.sequence([this.stage(pattern)], seen, new Set([row])),
      );
      return (batch) => semiJoin(project(batch, passed), run, row, this.context);
    };
    testFor([...shared]);
    return {
      run: (input) => antiJoin(input, shared, testFor, needed),
      label: ['minus'],
      parts: [...parts.values()],
    };
  }
}

function labelOf({ subject, predicate, object, graph }: TriplePattern): Step['label'] {
  return ['match', [subject, predicate, object], ...(graph === undefined ? [] : ['in', [graph]])];
}
