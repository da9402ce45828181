/**
 * Answers SPARQL 1.1 queries from one snapshot. This is the part's front door:
 *
 *     text → syntax tree → algebra → plan → batches of ids → bytes
 *            syntax/       algebra/  plan/  operators/, expressions/   results/
 */

import { Mark, marksOf } from '../graph/marks.js';
import { tripleRuns } from '../graph/snapshot-writer.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { RdfFormat } from '../rdf/formats.js';
import type { Layer } from '../rdf/layers.js';
import type { Circumstances, Query, Spelling } from './algebra/query.js';
import { translateQuery } from './algebra/query.js';
import type { TextSearch } from './algebra/text-search.js';
import { forgetScopes } from './algebra/variables.js';
import type { Budget } from './budget.js';
import type { Context } from './context.js';
import { GraphReader } from './graph-reader.js';
import type { Batch } from './operators/batch.js';
import { collect, columnOf, ONE_SOLUTION, slice, speltOut } from './operators/batch.js';
import { Planner } from './plan/planner.js';
import { NOTHING_KNOWN, showPlan } from './plan/step.js';
import { tooIntricate } from './problems.js';
import { QueryTerms } from './query-terms.js';
import { construct, describe, writeDocument, writeLinesOfTriples } from './results/graphs.js';
import { Output } from './results/output.js';
import type { TableFormat } from './results/tables.js';
import { booleanAs, TABLE_WRITERS } from './results/tables.js';
import { readQuery } from './syntax/parse.js';

export interface Request extends Circumstances {
  readonly text: string;
  /** One that suits the query's form. With `plan` the query is not run, and the answer is its plan as text. */
  readonly format: TableFormat | RdfFormat | 'plan';
  readonly layers: readonly Layer[];
  /** Only these rows or triples are written, though all are counted. */
  readonly window?: Window | undefined;
}

export interface Window {
  readonly offset: number;
  readonly limit: number;
}

export interface Result {
  /** There is none if the query searches text or calls other endpoints, which is the caller's to do. */
  readonly body: Uint8Array | undefined;
  readonly rowCount: number;
  /** The endpoints that SERVICE names. */
  readonly services: readonly string[];
  /** The text searches whose hits the request lacks. */
  readonly searches: readonly TextSearch[];
  /** Whether it calls RAND, NOW or the like, so that its answer must not be kept. */
  readonly isRandom: boolean;
}

export type Dialect = Spelling & Pick<Context, 'strictDates'>;

/** The four orders of a triple, and the copies that sorting it takes. */
const BYTES_PER_MERGED_TRIPLE = 80;

export class Evaluator {
  readonly #snapshot: Snapshot;
  readonly #dialect: Dialect;
  readonly #graph: GraphReader;
  /** The default graph of the last query that had a dataset. */
  #merged: { readonly key: string; readonly graph: GraphReader } | undefined;

  constructor(snapshot: Snapshot, dialect: Dialect) {
    this.#snapshot = snapshot;
    this.#dialect = dialect;
    this.#graph = new GraphReader(snapshot.indexes);
  }

  /** Gives the whole answer or throws a `Problem`. */
  async answer(request: Request, budget: Budget): Promise<Result> {
    try {
      const terms = new QueryTerms(this.#snapshot.terms, budget);
      const query = readQuery(request.text, (tree) =>
        translateQuery(tree, request, this.#snapshot, terms, this.#dialect),
      );
      const { services, searches, isRandom } = query;
      if (searches.length > 0 || (services.length > 0 && request.format !== 'plan')) {
        return { body: undefined, rowCount: 0, services, searches, isRandom };
      }
      const body = await write(query, request, this.#contextFor(query, request.layers, terms, budget));
      return { body, rowCount: budget.rowCount, services, searches, isRandom };
    } catch (error) {
      throw error instanceof RangeError && error.message.includes('call stack') ? tooIntricate() : error;
    } finally {
      forgetScopes();
    }
  }

  #contextFor(query: Query, layers: readonly Layer[], terms: QueryTerms, budget: Budget): Context {
    const marks = marksOf(layers);
    const graphMarks = marks & (Mark.stated | Mark.mined);
    return {
      graph: this.#graph,
      defaultGraph: query.defaultGraphs ? this.#merge(query.defaultGraphs, graphMarks, budget) : this.#graph,
      marks: query.defaultGraphs ? Mark.stated : marks,
      graphMarks,
      terms,
      budget,
      witnessed: new Map(),
      canonical: this.#dialect.canonical,
      strictDates: this.#dialect.strictDates,
      base: query.base,
      startedAt: new Date(),
    };
  }

  /** Indexes of their own for the set union of some named graphs. */
  #merge(graphs: readonly number[], marks: number, budget: Budget): GraphReader {
    const key = `${marks} ${graphs.join()}`;
    if (this.#merged?.key === key) return this.#merged.graph;
    const parts = graphs.map((name): Batch => {
      const { columns, start, end } = this.#graph.select('gpso', [name], marks);
      return {
        length: end - start,
        columns: new Map(['p', 's', 'o'].map((part, at) => [part, columns[at]!.subarray(start, end)])),
      };
    });
    const triples = collect(parts, new Set('spo'), budget);
    budget.checkRoom(triples.length * BYTES_PER_MERGED_TRIPLE);
    const allStated = new Uint8Array(triples.length).fill(Mark.stated);
    const runs = tripleRuns(
      columnOf(triples, 's'),
      columnOf(triples, 'p'),
      columnOf(triples, 'o'),
      allStated,
    );
    const indexes = Object.fromEntries(Array.from(runs, ([order, run]) => [order, [run]]));
    this.#merged = { key, graph: new GraphReader({ ...this.#snapshot.indexes, ...indexes }) };
    return this.#merged.graph;
  }
}

function write(
  query: Query,
  { format, window }: Request,
  context: Context,
): Uint8Array | Promise<Uint8Array> {
  const { terms, budget } = context;
  const { variables } = query.solutions;
  const planner = new Planner(context);
  const plan = planner.sequence([planner.stage(query.solutions)], NOTHING_KNOWN, new Set(variables));
  const solutions = plan.run(ONE_SOLUTION);
  const output = new Output(terms, budget);
  if (format === 'plan') output.write(showPlan(plan, terms));
  else if (query.form === 'ask') {
    output.write(booleanAs(format as TableFormat, !solutions[Symbol.iterator]().next().done));
  } else if (query.form === 'select') {
    TABLE_WRITERS[format as TableFormat](variables, rowsOf(solutions, budget, window), output);
  } else {
    const made =
      query.form === 'construct'
        ? construct(query.template, solutions, context)
        : describe(query.resources, solutions, context);
    if (format === 'jsonld' || format === 'rdfxml') {
      return writeDocument(rowsOf(made, budget, window), format, context);
    }
    writeLinesOfTriples(rowsOf(made, budget, window), format as RdfFormat, output);
  }
  return output.finish();
}

/** One row for each solution or triple, within the limit. */
function* rowsOf(batches: Iterable<Batch>, budget: Budget, window?: Window): Generator<Batch> {
  for (const batch of speltOut(batches, budget)) {
    budget.checkStop();
    const start = (window?.offset ?? 0) - budget.rowCount;
    const [from, to] = [Math.max(0, start), Math.min(batch.length, start + (window?.limit ?? Infinity))];
    budget.countRows(batch.length);
    if (!window) yield batch;
    else if (from < to) yield slice(batch, from, to);
  }
}
