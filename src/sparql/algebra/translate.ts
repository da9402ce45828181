/**
 * Translates patterns and expressions into the algebra, after SPARQL 1.1 Query, section 18.2.
 *
 * `GRAPH ?g { P }` evaluates P in each graph by itself. Here that is done for all graphs at once: every group
 * in P starts from the graphs' names, in a variable that also parts the groups and limits of subqueries.
 */

import type * as Tree from '@traqula/rules-sparql-1-2';
import { ANSWERED_SERVICE } from '../syntax/addresses.js';
import { Mistake } from '../syntax/parse.js';
import type { ActiveGraph, Expression, Pattern, Values, Variable } from './algebra.js';
import { call, isCall, isVariable, startIn, valuesOf } from './algebra.js';
import { filter, join, joinAll, optional } from './combine.js';
import type { Bindings } from './conditions.js';
import { simplifyCondition } from './conditions.js';
import type { Leaves } from './leaves.js';
import { flatTriples } from './leaves.js';
import type { Translation } from './modifiers.js';
import { translateModifiers } from './modifiers.js';
import type { TextSearches } from './text-search.js';
import { scopeOf } from './variables.js';

type OnAggregate = (node: Tree.ExpressionAggregate) => Variable;

const ANYTHING = { has: (): boolean => true };

export class Translator implements Translation {
  /** The endpoints that SERVICE names. A query that has any cannot be evaluated here. */
  readonly services: string[] = [];
  /** Whether it calls RAND, NOW or the like, so that its answer must not be kept. */
  isRandom = false;
  #existsDepth = 0;
  /** For each blank node's label, the run of triples that has it. */
  readonly #labelOwners = new Map<string, object>();

  /** `namedGraphs` are those of FROM NAMED. Without them, GRAPH reads all. */
  constructor(
    readonly leaves: Leaves,
    private readonly namedGraphs: readonly number[] | undefined,
    private readonly searches: TextSearches,
  ) {}

  group(nodes: readonly Tree.Pattern[], graph: ActiveGraph): Pattern {
    return this.filtered(this.#withoutFilters(nodes, graph), this.#filtersIn(nodes, graph));
  }

  filtered(pattern: Pattern, conditions: readonly Expression[]): Pattern {
    return this.#simplified(conditions, scopeOf(pattern)).reduce(
      (inner: Pattern, condition) => filter(inner, condition, this.leaves.terms),
      pattern,
    );
  }

  bind(left: Pattern, node: Tree.TermVariable, expression: Expression): Pattern {
    const variable = this.leaves.slotOf(node) as Variable;
    if (scopeOf(left).possible.has(variable)) {
      throw new Mistake(
        `?${variable} is already in use, so AS cannot give it a value. Choose another name`,
        node,
      );
    }
    if (typeof expression === 'number') return join(left, valuesOf(variable, [expression]));
    return { type: 'bind', left, variable, expression };
  }

  values(node: Tree.PatternValues): Values {
    const { variables, values: rows } = node as typeof node & { variables: Tree.TermVariable[] };
    const columns = new Map(
      variables.map((variable) => [
        this.leaves.slotOf(variable) as Variable,
        Int32Array.from(rows, (row) => {
          const cell = row[variable.value];
          return cell ? (this.leaves.slotOf(cell) as number) : 0;
        }),
      ]),
    );
    if (columns.size < variables.length || rows.some((row) => Object.keys(row).length !== columns.size)) {
      throw new Mistake('VALUES needs distinct variables, and in each row one value or UNDEF for each', node);
    }
    return { type: 'values', length: rows.length, columns };
  }

  expression(node: Tree.Expression, graph: ActiveGraph, onAggregate?: OnAggregate): Expression {
    if (node.type === 'term') return this.leaves.slotOf(node);
    if (node.subType === 'aggregate') {
      if (onAggregate) return onAggregate(node);
      throw new Mistake('an aggregate belongs in SELECT, HAVING or ORDER BY, and not inside another', node);
    }
    if (node.subType === 'patternOperation') {
      this.#existsDepth++;
      const exists = { type: 'exists', pattern: this.group(node.args.patterns, graph) } as const;
      this.#existsDepth--;
      return node.operator === 'exists' ? exists : call('!', exists);
    }
    const name = node.subType === 'operation' ? node.operator : this.leaves.iriOf(node.function);
    if (['rand', 'now', 'uuid', 'struuid'].includes(name)) this.isRandom = true;
    const args = node.args.map((arg) => this.expression(arg, graph, onAggregate));
    const isChain = name === '||' || name === '&&';
    return {
      type: 'call',
      name,
      args: isChain ? args.flatMap((arg) => (isCall(arg, name) ? arg.args : arg)) : args,
    };
  }

  #withoutFilters(nodes: readonly Tree.Pattern[], graph: ActiveGraph): Pattern {
    let pattern: Pattern = startIn(graph);
    let labelOwner = {};
    for (const node of nodes) {
      if (node.subType === 'filter') continue;
      if (node.subType === 'bgp') {
        pattern = join(pattern, this.#triples(node, graph, labelOwner));
      } else {
        pattern = this.#add(pattern, node, graph);
        labelOwner = {};
      }
    }
    return pattern;
  }

  #filtersIn(nodes: readonly Tree.Pattern[], graph: ActiveGraph): Expression[] {
    const { written } = this.leaves;
    const count = written.length;
    const filters = nodes.flatMap((node) =>
      node.subType === 'filter' ? [this.expression(node.expression, graph)] : [],
    );
    written.length = count;
    return filters;
  }

  /** Inside EXISTS, the solution that is being tested may bind any variable. */
  #simplified(conditions: readonly Expression[], { certain, possible }: Bindings): Expression[] {
    const bindings = { certain, possible: this.#existsDepth > 0 ? ANYTHING : possible };
    return conditions.flatMap((condition) => simplifyCondition(condition, bindings, this.leaves.terms));
  }

  #add(
    left: Pattern,
    node: Exclude<Tree.Pattern, { subType: 'filter' | 'bgp' }>,
    graph: ActiveGraph,
  ): Pattern {
    switch (node.subType) {
      case 'optional': {
        const right = this.#withoutFilters(node.patterns, graph);
        const both = scopeOf({ type: 'join', operands: [left, right], filters: [] });
        const conditions = this.#simplified(this.#filtersIn(node.patterns, graph), both);
        return optional(left, right, conditions, this.leaves.terms);
      }
      case 'minus':
        return { type: 'minus', left, right: this.group(node.patterns, graph), graph };
      case 'bind':
        return this.bind(left, node.variable, this.expression(node.expression, graph));
      case 'values':
        return join(left, this.values(node));
      case 'group':
        return join(left, this.group(node.patterns, graph));
      case 'union': {
        const branches = node.patterns.map((branch) => this.group(branch.patterns, graph));
        return join(left, { type: 'union', branches });
      }
      case 'graph':
        return join(left, this.#graph(node));
      case 'select':
        return join(left, translateModifiers(node, graph, this));
      case 'service':
        return join(left, this.#service(node));
    }
  }

  #triples(node: Tree.PatternBgp, graph: ActiveGraph, labelOwner: object): Pattern {
    // Inside SERVICE, a search is the other endpoint's to answer.
    const hits = this.leaves.respells ? this.searches.hitsIn(node.triples) : [];
    const triples = flatTriples(node.triples.filter((_triple, place) => !hits[place]));
    for (const end of triples.flatMap(({ subject, object }) => [subject, object])) {
      if (end.subType !== 'blankNode') continue;
      if ((this.#labelOwners.get(end.label) ?? labelOwner) !== labelOwner) {
        throw new Mistake('a blank node is used in two groups of triples. Use a variable', end);
      }
      this.#labelOwners.set(end.label, labelOwner);
    }
    const patterns = [
      ...hits.flatMap((found) => found ?? []),
      ...triples.map((flat) => this.leaves.patternOf(flat, graph)),
    ];
    const plain = joinAll(patterns.filter((pattern) => pattern.type !== 'join'));
    return patterns.filter((pattern) => pattern.type === 'join').reduce(join, plain);
  }

  #graph(node: Tree.PatternGraph): Pattern {
    const name = this.leaves.slotOf(node.name);
    if (!isVariable(name)) {
      const pattern = this.group(node.patterns, name);
      const isHidden = this.namedGraphs?.includes(name) === false;
      return isHidden ? join(pattern, valuesOf(this.leaves.newVariable(), [])) : pattern;
    }
    // The pattern must not see the name until it has been evaluated.
    const graph = mentions(node.patterns, name) ? this.leaves.newVariable() : name;
    let pattern = this.group(node.patterns, graph);
    if (this.namedGraphs) pattern = join(pattern, valuesOf(graph, this.namedGraphs));
    return graph === name ? pattern : { type: 'bind', left: pattern, variable: name, expression: graph };
  }

  /** Until it is answered, it stands for a table of its variables, so that the rest of the query can be checked. */
  #service(node: Tree.PatternService): Pattern {
    if (node.name.subType === 'variable') {
      throw new Mistake(`SERVICE takes an endpoint's IRI here, not ?${node.name.value}`, node.name);
    }
    const endpoint = this.leaves.addresses.of(node.name);
    const { respells } = this.leaves;
    this.leaves.respells = false;
    const pattern = this.group(node.patterns, undefined);
    this.leaves.respells = respells;
    if (endpoint === ANSWERED_SERVICE) return pattern;
    this.services.push(endpoint);
    const variables = scopeOf(pattern).possible;
    const columns = new Map(Array.from(variables, (variable) => [variable, new Int32Array(1)]));
    return { type: 'values', length: 1, columns };
  }
}

function mentions(node: unknown, name: Variable): boolean {
  if (typeof node !== 'object' || node === null) return false;
  const { subType, value } = node as Tree.TermVariable;
  return subType === 'variable' ? value === name : Object.values(node).some((child) => mentions(child, name));
}
