/** Joins solutions with a triple pattern. Each batch is matched in the index that begins with what it binds. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { ALL_MARKS } from '../../graph/marks.js';
import type { Stretch } from '../../graph/run.js';
import { RowWriter } from '../../graph/run.js';
import type { Slot, TriplePattern } from '../algebra/algebra.js';
import { isVariable } from '../algebra/algebra.js';
import type { Variables } from '../algebra/variables.js';
import { scopeOf, union } from '../algebra/variables.js';
import type { Context } from '../context.js';
import type { GraphReader, Order } from '../graph-reader.js';
import type { Batch, Operator } from './batch.js';
import { BATCH_ROWS, slice, splitByBound } from './batch.js';
import { pair, pairAsNeeded } from './pairing.js';
import type { Matches } from './seeker.js';
import { narrow, Seeker } from './seeker.js';

const TRIPLE_ORDERS = ['pso', 'pos', 'spo', 'osp'] as const;
const QUAD_ORDERS = ['psog', 'gpso'] as const;
const SLOTS: Readonly<Record<Order, (pattern: TriplePattern) => Slot[]>> = {
  pso: ({ subject, predicate, object }) => [predicate, subject, object],
  pos: ({ subject, predicate, object }) => [predicate, object, subject],
  spo: ({ subject, predicate, object }) => [subject, predicate, object],
  osp: ({ subject, predicate, object }) => [object, subject, predicate],
  psog: ({ subject, predicate, object, graph }) => [predicate, subject, object, graph!],
  gpso: ({ subject, predicate, object, graph }) => [graph!, predicate, subject, object],
};

/** Merging this many rows from several runs takes about as long as looking one row up in all of them. */
const MERGED_ROWS_PER_LOOKUP = 100;
/** A row's matches are read in place from this number on; fewer are copied together with other rows'. */
const MIN_MATCHES_IN_PLACE = 256;
/** The rows of a batch that decide between two routes. */
const TRIAL_ROWS = 4;
/** Routes are ranked by their bound slots, then by their constants. */
const ROUTE_POINTS = { bound: 8, constant: 2 };

/** An index, and how a pattern lies in it. */
interface Route {
  readonly order: Order;
  readonly slots: readonly Slot[];
  /** How many of the first slots are constants, and how many are constants or bound. */
  readonly constantCount: number;
  readonly boundCount: number;
}

export function scan(pattern: TriplePattern, needed: Variables, context: Context): Operator {
  const isQuad = pattern.graph !== undefined;
  const reader = isQuad ? context.graph : context.defaultGraph;
  const scanner = new Scanner(pattern, needed, reader, isQuad ? context.graphMarks : context.marks, context);
  return (input) => scanner.run(input);
}

class Scanner {
  readonly #opened = new Map<string, { rows: Stretch; seeker?: Seeker }>();
  readonly #keySeekers = new Map<Order, Seeker>();
  #lookupCount = 0;
  #triples: Scanner | undefined;

  constructor(
    private readonly pattern: TriplePattern,
    private readonly needed: Variables,
    private readonly reader: GraphReader,
    private readonly marks: number,
    private readonly context: Context,
  ) {}

  *run(input: Batch): Generator<Batch> {
    for (const batch of splitByBound(input, scopeOf(this.pattern).certain)) {
      const route = this.#routeFor(batch);
      if (this.#isBetterFromTriples(route, batch)) {
        for (const triples of this.#triples!.run(batch)) yield* this.run(triples);
      } else if (route.boundCount === 0) {
        yield* this.#throughKeys(route, batch);
      } else if (this.#isWorthOpening(route, batch)) {
        yield* this.#search(route, batch);
      } else {
        yield* this.#searchKeys(route, batch) ?? this.#lookUp(route, batch);
      }
    }
  }

  /** The longest bound prefix wins, then the most constants, then the order that gives what is needed soonest. */
  #routeFor(batch: Batch): Route {
    const { certain } = scopeOf(this.pattern);
    const soonest = [...this.needed].find((name) => certain.has(name) && !batch.columns.has(name));
    let best: Route | undefined;
    let bestScore = -1;
    for (const order of this.pattern.graph === undefined ? TRIPLE_ORDERS : QUAD_ORDERS) {
      const slots = SLOTS[order](this.pattern);
      const constantCount = countWhile(slots, (slot) => !isVariable(slot));
      const boundCount = countWhile(slots, (slot) => isBound(slot, batch));
      // There are few predicates, so with nothing bound they are gone through one by one.
      const next = boundCount === 0 && order[0] === 'p' && order.length === 3 ? 1 : boundCount;
      const score =
        boundCount * ROUTE_POINTS.bound +
        constantCount * ROUTE_POINTS.constant +
        Number(slots[next] === soonest);
      if (score <= bestScore) continue;
      best = { order, slots, constantCount, boundCount };
      bestScore = score;
    }
    return best!;
  }

  /** Quads are in two orders only. What those cannot find is first found as triples, which then lead to their graphs. */
  #isBetterFromTriples(route: Route, batch: Batch): boolean {
    if (!route.slots.slice(route.boundCount).some((slot) => isBound(slot, batch))) return false;
    const { pattern, needed, reader, context } = this;
    const variables = union(needed, scopeOf(pattern).certain);
    this.#triples ??= new Scanner({ ...pattern, graph: undefined }, variables, reader, ALL_MARKS, context);
    const other = this.#triples.#routeFor(batch);
    let gain = 0;
    for (let row = 0; row < Math.min(batch.length, TRIAL_ROWS); row++) {
      gain += reader.count(route.order, prefixAt(route, batch, row));
      gain -= reader.count(other.order, prefixAt(other, batch, row));
    }
    return route.order === 'psog' || gain > 0;
  }

  *#throughKeys({ order, slots }: Route, batch: Batch): Generator<Batch> {
    const keys = this.reader.keys(order, this.marks);
    const variables = union(this.needed, scopeOf(this.pattern).certain);
    const source = { columns: [[slots[0]!, keys]] } as const;
    for (const keyed of pair(
      batch,
      everyRow(batch, 0, keys.length),
      source,
      variables,
      this.context.budget,
    )) {
      yield* this.run(keyed);
    }
  }

  /** Opening all the rows of the constants is free unless they must be merged from several runs, or sifted by layer. */
  #isWorthOpening({ order, slots, constantCount, boundCount }: Route, batch: Batch): boolean {
    if (constantCount === 0) return false;
    if (constantCount === boundCount || this.#opened.has(order + constantCount)) return true;
    const constants = slots.slice(0, constantCount) as number[];
    this.#lookupCount += batch.length;
    return (
      this.#lookupCount * MERGED_ROWS_PER_LOOKUP > this.reader.count(order, constants) ||
      this.reader.isAtHand(order, constants, this.marks)
    );
  }

  #search({ order, slots, constantCount, boundCount }: Route, batch: Batch): Iterable<Batch> {
    const opened = getOrInsert(this.#opened, order + constantCount, () => ({
      rows: this.reader.select(order, slots.slice(0, constantCount) as number[], this.marks),
    }));
    const { columns, start, end } = opened.rows;
    if (start === end) return [];
    if (constantCount === boundCount) {
      return this.#pair(batch, everyRow(batch, start, end), slots, boundCount, columns);
    }
    opened.seeker ??= new Seeker(columns[constantCount - 1]!, start, end, this.context.budget);
    const matches = opened.seeker.seek(idsOf(slots[constantCount]!, batch));
    for (let depth = constantCount + 1; depth < boundCount; depth++) {
      narrow(matches, columns[depth - 1]!, idsOf(slots[depth]!, batch));
    }
    return this.#pair(batch, matches, slots, boundCount, columns);
  }

  /** For a route that begins with a variable. Nothing unless the rows of all its keys can be read in place. */
  #searchKeys({ order, slots, constantCount, boundCount }: Route, batch: Batch): Iterable<Batch> | undefined {
    const [run, ...newer] = this.reader.indexes[order];
    if (constantCount > 0 || !run || newer.length > 0) return undefined;
    const seeker = getOrInsert(
      this.#keySeekers,
      order,
      () => new Seeker(run.keys, 0, run.keys.length, this.context.budget),
    );
    const matches = seeker.seek(idsOf(slots[0]!, batch));
    const { starts, ends } = matches;
    for (let row = 0; row < batch.length; row++) {
      if (starts[row]! < ends[row]! && (run.keyMarks[starts[row]!]! & ~this.marks) !== 0) return undefined;
      starts[row] = run.starts[starts[row]!]!;
      ends[row] = run.starts[ends[row]!]!;
    }
    for (let depth = 1; depth < boundCount; depth++) {
      narrow(matches, run.columns[depth - 1]!, idsOf(slots[depth]!, batch));
    }
    return this.#pair(batch, matches, slots, boundCount, run.columns);
  }

  /** Row by row. */
  *#lookUp(route: Route, batch: Batch): Generator<Batch> {
    const { order, slots, boundCount } = route;
    const prefixColumns = slots.slice(0, boundCount).map((slot) => idsOf(slot, batch));
    let waiting: Stretch[] = [];
    let total = 0;
    for (let row = 0; row < batch.length; row++) {
      const prefix = prefixColumns.map((ids) => ids[row]!);
      const rows = this.reader.select(order, prefix, this.marks);
      const isLong = rows.end - rows.start >= MIN_MATCHES_IN_PLACE;
      if (!isLong) {
        waiting.push(rows);
        total += rows.end - rows.start;
      }
      if (!isLong && total < BATCH_ROWS && row + 1 < batch.length) continue;
      const end = isLong ? row : row + 1;
      if (total > 0) yield* this.#pairCopies(slice(batch, end - waiting.length, end), waiting, total, route);
      if (isLong) {
        const single = slice(batch, row, row + 1);
        yield* this.#pair(single, everyRow(single, rows.start, rows.end), slots, boundCount, rows.columns);
      }
      waiting = [];
      total = 0;
    }
  }

  #pairCopies(batch: Batch, stretches: readonly Stretch[], total: number, route: Route): Iterable<Batch> {
    const matches = everyRow(batch, 0, 0);
    const copies = new RowWriter(route.slots.length - 1, total, ALL_MARKS);
    stretches.forEach((rows, row) => {
      matches.starts[row] = copies.length;
      if (rows.start < rows.end) copies.copy(rows, rows.start, rows.end);
      matches.ends[row] = copies.length;
    });
    return this.#pair(batch, matches, route.slots, route.boundCount, copies.columns);
  }

  #pair(
    batch: Batch,
    matches: Matches,
    slots: readonly Slot[],
    boundCount: number,
    stored: readonly Int32Array[],
  ): Iterable<Batch> {
    const columns = slots.slice(boundCount).map((slot, at) => [slot, stored[boundCount - 1 + at]!] as const);
    return pairAsNeeded(batch, matches, { columns, isSorted: true }, this.needed, this.context);
  }
}

/** Matches that are the same for each row. */
export function everyRow({ length }: Batch, start: number, end: number): Matches {
  return { starts: new Int32Array(length).fill(start), ends: new Int32Array(length).fill(end) };
}

export function isBound(slot: Slot, batch: Batch): boolean {
  return !isVariable(slot) || batch.columns.has(slot);
}

/** Of a slot that is bound. */
export function idsOf(slot: Slot, batch: Batch): Int32Array {
  return isVariable(slot) ? batch.columns.get(slot)! : new Int32Array(batch.length).fill(slot);
}

function prefixAt({ slots, boundCount }: Route, batch: Batch, row: number): number[] {
  return slots.slice(0, boundCount).map((slot) => (isVariable(slot) ? batch.columns.get(slot)![row]! : slot));
}

function countWhile(slots: readonly Slot[], holds: (slot: Slot) => boolean): number {
  const count = slots.findIndex((slot) => !holds(slot));
  return count < 0 ? slots.length : count;
}
