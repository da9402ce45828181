/**
 * Has the server do the wide part of a query, where every construct is on the allow-list: the patterns of
 * patterns.ts and the expressions of expressions.ts, with DISTINCT, grouping, COUNT, MIN, MAX, order and slice.
 * test/cluster/random-queries.test.ts holds the list to the embedded engine's answers.
 */

import type { Expression, ExpressionAggregate, QuerySelect } from '@traqula/rules-sparql-1-2';
import type { Term } from '../../../rdf/term.js';
import { isBlankNode } from '../../../rdf/term.js';
import type { Row, Table } from '../../answers.js';
import { group, valuesOf, variable } from '../../build.js';
import { nameOf, nodesIn, variablesIn } from '../../nodes.js';
import { inScope } from '../../scope.js';
import type { QueryTree } from '../../syntax.js';
import { withSlice } from '../../templates/tree.js';
import type { Reader } from '../reader.js';
import type { Condition } from './conditions.js';
import { allOf, requireListed } from './conditions.js';
import type { Scope, Sortable } from './expressions.js';
import { holds, sortable } from './expressions.js';
import { INTEGERS, KEY_LENGTH, TEXTS } from './orders.js';
import { Patterns } from './patterns.js';

/** The most solutions that the server chooses for the embedded engine to complete. */
const MAX_CHOSEN = 20_000;

/** Keeps Virtuoso from testing each row where it need only test each group. */
const BARRIER = `LIMIT ${2 ** 31 - 1}`;

interface Column {
  readonly name: string;
  readonly value: string;
  readonly order?: Sortable['order'];
}

interface Sorting {
  readonly expression: Expression;
  readonly descending: boolean;
}

/** For one use. Each method throws `NotListed` if it cannot give the exact result. */
export class ListedQuery {
  readonly #patterns: Patterns;
  /** The variables that solutions are grouped by. Nothing if they are not grouped. */
  #keys: string[] | undefined;
  readonly #aggregates = new Map<string, string>();

  constructor(
    private readonly tree: QueryTree,
    graphs: ReadonlySet<Term>,
    private readonly reader: Reader,
  ) {
    requireListed(tree.where && !tree.values);
    this.#patterns = new Patterns(tree.where, graphs, reader);
    const { group: grouping, having, order } = tree.solutionModifiers;
    const nodes = [...nodesIn([(tree as QuerySelect).variables, order])];
    if (grouping || nodes.some(({ subType }) => subType === 'aggregate')) {
      this.#keys = [...new Set(grouping?.groupings.map((key) => nameOf(key) ?? ''))];
      requireListed(tree.subType === 'select' && !this.#keys.includes(''));
    }
    requireListed(grouping || !having);
  }

  /** The whole answer of a SELECT. */
  async answer(): Promise<Table> {
    const { tree } = this;
    requireListed(tree.subType === 'select');
    const { limitOffset, order } = tree.solutionModifiers;
    const variables = inScope([tree]);
    requireListed(variables.length > 0 && tree.variables[0].type !== 'wildcard');
    requireListed(!tree.distinct || variablesIn(order).every((name) => variables.includes(name)));
    requireListed(!tree.reduced && (!tree.distinct || !this.#keys));
    // Virtuoso does not always take two unbound values to be the same.
    requireListed(
      (tree.distinct ? variables : (this.#keys ?? [])).every((name) => this.#patterns.certain.includes(name)),
    );
    this.#patterns.useAll();
    const columns: Column[] = [];
    for (const name of variables) columns.push(await this.#columnOf(name));
    const query = await this.#write(columns, sortingOf(tree), limitOffset ?? {});
    return { variables, rows: await this.#rowsOf(query, columns) };
  }

  /**
   * The query, confined by VALUES to the solutions that make up its page. The server finds those from what
   * filters and sorts them, so the rest of the query may be anything.
   */
  async confined(): Promise<QueryTree> {
    const { tree } = this;
    const { limitOffset, having } = tree.solutionModifiers;
    const { limit = tree.subType === 'ask' ? 1 : Infinity, offset = 0 } = limitOffset ?? {};
    const { certain } = this.#patterns;
    const names = (this.#keys ?? certain).filter((name) => certain.includes(name) && !name.startsWith('_:'));
    const otherKeys = this.#keys?.filter((name) => !names.includes(name)) ?? [];
    const isOneRowEach = this.#keys !== undefined && otherKeys.length === 0;
    const slice = isOneRowEach ? { limit, offset } : { limit: limit + offset };
    requireListed(names.length > 0 && slice.limit <= MAX_CHOSEN);
    requireListed(tree.subType !== 'select' || !(tree.distinct || tree.reduced));

    // Once the chosen variables have been sorted by, the rest of the order cannot change the choice.
    const sorting = sortingOf(tree).filter((_next, place, all) =>
      names.some((name) => !all.slice(0, place).some(({ expression }) => nameOf(expression) === name)),
    );
    this.#keys &&= names;
    const columns = await Promise.all(names.map((name) => this.#columnOf(name)));
    const query = await this.#write(columns, sorting, slice);
    // Groups may be merged only if they have the same values to sort by.
    const isMergeable =
      !having && certain.length === names.length && otherKeys.every((name) => this.#patterns.isApart(name));
    requireListed(otherKeys.length === 0 || isMergeable);
    const rows = await this.#rowsOf(query, columns);
    requireListed(!rows.some((row) => names.some((name) => isBlankNode(row[name]!))));
    const distinctRows = [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
    const confined = { ...tree, where: group(valuesOf(names, distinctRows), ...tree.where!.patterns) };
    return isOneRowEach ? withSlice(confined, limit, 0) : confined;
  }

  /** The sort keys are selected after the columns. */
  async #write(
    columns: readonly Column[],
    sorting: readonly Sorting[],
    { limit, offset }: { limit?: number; offset?: number },
  ): Promise<string> {
    const values = columns.map(({ value }) => value);
    let order = '';
    for (const { expression, descending } of sorting) {
      order += ` ${descending ? 'DESC' : 'ASC'}(?c${values.length})`;
      values.push((await sortable(expression, this.#scope(Infinity))).key);
    }
    return [
      (this.tree as QuerySelect).distinct ? 'SELECT DISTINCT' : 'SELECT',
      ...values.map((value, place) => `(${value} AS ?c${place})`),
      `${this.#patterns.dataset} { ${await this.#where()} }`,
      order && `ORDER BY ${order}`,
      limit === undefined ? '' : `LIMIT ${limit}`,
      offset ? `OFFSET ${offset}` : '',
    ].join(' ');
  }

  async #rowsOf(query: string, columns: readonly Column[]): Promise<Row[]> {
    const cells = await this.reader.trySelect(query);
    requireListed(cells?.every((row) => row.slice(columns.length).every((key) => key.length < KEY_LENGTH)));
    const spellings = cells!.map((row) =>
      columns.map(({ order }, place) => {
        const cell = row[place]!;
        if (!order || cell === '') return cell;
        return cell === order.none ? '' : order.spellingOf(cell);
      }),
    );
    const rows = await this.reader.termsIn(spellings);
    return rows.map((row) => Object.fromEntries(columns.map(({ name }, place) => [name, row[place]])));
  }

  async #where(): Promise<string> {
    const filterOf = async (tests: readonly Expression[], scope: Scope): Promise<string> => {
      let condition: Condition = true;
      for (const test of tests) condition = allOf(condition, await holds(test, true, scope));
      requireListed(condition);
      return condition === true ? '' : `FILTER(${condition})`;
    };
    const having = await filterOf(this.tree.solutionModifiers.having?.having ?? [], this.#scope(0));
    const filter = await filterOf(this.#patterns.filters, this.#patterns);
    const keys = this.#keys?.map((name) => this.#variableOf(name)).join(' ');
    const where = `${this.#patterns.text} ${filter}`;
    if (keys === undefined) return where;
    const aggregates = Array.from(this.#aggregates, ([value, name]) => `(${value} AS ${name})`).join(' ');
    const grouping = `${keys && `GROUP BY ${keys}`} ${having && BARRIER}`;
    return `{ SELECT ${keys} ${aggregates} { ${where} } ${grouping} } ${having}`;
  }

  async #columnOf(name: string): Promise<Column> {
    const target = this.#scope(Infinity).resolve(name);
    requireListed(target);
    if ('variable' in target) return { name, value: target.variable };
    requireListed(target.expression.subType === 'aggregate');
    const { key, order } = await sortable(variable(name), this.#scope(Infinity));
    requireListed(order);
    return { name, value: key, order };
  }

  #variableOf(name: string): string {
    const target = this.#patterns.resolve(name);
    requireListed(target && 'variable' in target);
    return target.variable;
  }

  /** What is known after grouping, with the first few of the columns. */
  #scope(columnCount: number): Scope {
    const columns = this.tree.subType === 'select' ? this.tree.variables.slice(0, columnCount) : [];
    return {
      aggregate: (aggregate) => this.#aggregate(aggregate),
      resolve: (name) => {
        for (const [place, column] of columns.entries()) {
          if (column.type !== 'pattern' || column.variable.value !== name) continue;
          return { expression: column.expression, scope: this.#scope(place) };
        }
        requireListed(!this.#keys || (this.#keys.includes(name) && this.#variableOf(name)));
        return this.#patterns.resolve(name);
      },
    };
  }

  async #aggregate({
    aggregation,
    distinct,
    expression: [argument],
  }: ExpressionAggregate): Promise<Sortable> {
    const named = (value: string): string => {
      if (!this.#aggregates.has(value)) this.#aggregates.set(value, `?a${this.#aggregates.size}`);
      return this.#aggregates.get(value)!;
    };
    if (aggregation === 'count') {
      this.#patterns.useAll();
      requireListed(argument.type === 'wildcard' ? !distinct : nameOf(argument));
      const counted = argument.type === 'wildcard' ? '*' : this.#variableOf(nameOf(argument)!);
      return {
        key: named(`COUNT(${distinct ? 'DISTINCT ' : ''}${counted})`),
        isBound: true,
        order: INTEGERS,
      };
    }
    requireListed((aggregation === 'min' || aggregation === 'max') && argument.type !== 'wildcard');
    // Without groups, Virtuoso can lose the greatest text.
    requireListed(this.#keys?.length);
    const { key, order, isBound } = await sortable(argument, this.#patterns);
    // Unlike ORDER BY, the engine's MIN and MAX put a string with a language before the same without.
    requireListed(order !== TEXTS);
    // One unbound value leaves the aggregate unbound. MIN shows that by itself, since such a value is the least.
    requireListed(
      aggregation === 'min' ||
        isBound === true ||
        this.#patterns.isSettledBy(nameOf(argument) ?? '', this.#keys!),
    );
    const name = named(`${aggregation}(${key})`);
    return { key: name, order, isBound: isBound === true || `(${name} != ${order?.none ?? '""'})` };
  }
}

function sortingOf({ solutionModifiers: { order } }: QueryTree): Sorting[] {
  return (order?.orderDefs ?? []).map((key) =>
    'descending' in key ? key : { expression: key, descending: false },
  );
}
