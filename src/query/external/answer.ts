/**
 * Answers a query from an external server, inside a replica's process. The server's own answers depart from
 * the standard in many ways, so it is given only what is on a short allow-list. For all else it supplies the
 * quads that the query can match, and the embedded engine evaluates the query on those.
 */

import { setTimeout as sleep } from 'node:timers/promises';
import type { QueryDescribe } from '@traqula/rules-sparql-1-2';
import { RESULT_MEDIA_TYPES } from '../../api/sparql.js';
import { Problem } from '../../problem.js';
import { LAYER_GRAPHS } from '../../rdf/layers.js';
import type { Term } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import type { Settings } from '../../settings/settings.js';
import type { Table } from '../answers.js';
import { readTable } from '../answers.js';
import { group, select } from '../build.js';
import type { Job } from '../engine.js';
import { variablesIn } from '../nodes.js';
import { mend } from '../replicas/mend.js';
import { QuadStore } from '../replicas/quad-store.js';
import type { QueryTree } from '../syntax.js';
import { generateQuery, parseQuery } from '../syntax.js';
import { NotListed } from './allow-list/conditions.js';
import { ListedQuery } from './allow-list/listed-query.js';
import type { Graphs } from './gather.js';
import { Gatherer } from './gather.js';
import type { Difference } from './journal.js';
import { QuadSource, TooWide } from './quad-source.js';
import { constantOf, resolveIris } from './query-terms.js';
import { Reader } from './reader.js';
import { writeTable } from './write-results.js';

export interface Server {
  readonly settings: Settings;
  readonly isVirtuoso: boolean;
  /** The changes that it has yet to be sent. A query that has them laid over its quads must be a narrow one. */
  readonly unsent?: Difference;
}

/** The most quads for one pattern. They take about as much memory as a query may have by default. */
const MAX_QUADS = 1_000_000;
const MAX_QUADS_WITH_UNSENT = 10_000;

export async function answerFrom(server: Server, job: Job): Promise<string> {
  // The process has been blocked since its last query, and must first hear of connections that were closed.
  await sleep(1);
  const scratch = new QuadStore();
  const most = server.unsent ? MAX_QUADS_WITH_UNSENT : MAX_QUADS;
  try {
    return await new Evaluation(server, job, scratch, most).answer();
  } catch (error) {
    if (!(error instanceof TooWide)) throw error;
    const advice = 'Narrow it with a constant, or ask the same in a simpler form.';
    throw new Problem(
      'over-limit',
      `A pattern of the query needs over ${most} triples from the SPARQL server. ${advice}`,
    );
  } finally {
    scratch.free();
  }
}

class Evaluation {
  readonly #reader: Reader;
  readonly #graphs: Graphs;
  readonly #gatherer: Gatherer;

  constructor(
    private readonly server: Server,
    private readonly job: Job,
    private readonly scratch: QuadStore,
    most: number,
  ) {
    const { dataset, layers } = job;
    this.#graphs = {
      defaultGraphs: new Set(dataset?.defaultGraphs.map(iri) ?? layers.map((layer) => LAYER_GRAPHS[layer])),
      namedGraphs: dataset && new Set(dataset.namedGraphs.map(iri)),
    };
    this.#reader = new Reader(server.settings, server.isVirtuoso);
    const source = new QuadSource(this.#reader, server.unsent, (quads) => scratch.add(quads));
    this.#gatherer = new Gatherer(source, this.#graphs, most);
  }

  async answer(): Promise<string> {
    const { job } = this;
    // On an empty store, this refuses what the embedded engine refuses, in the same words.
    await this.#evaluate(job);
    const tree = treeOf(job.text);
    if (!tree) {
      await this.#gatherer.everything();
      return this.#evaluate(job);
    }
    await resolveIris(tree, (query) => this.#table(query));

    const table = await this.#ifListed(tree, (query) => query.answer());
    if (table) return writeTable(table, job.mediaType);
    const confined = await this.#ifListed(tree, (query) => query.confined());
    await this.#gatherer.query(confined ?? tree);
    if (tree.subType === 'describe') {
      await this.#gatherer.descriptions(await this.#described((confined ?? tree) as QueryDescribe));
    }
    return this.#evaluate(confined ? { ...job, text: generateQuery(confined) } : job);
  }

  async #ifListed<Result>(
    tree: QueryTree,
    work: (query: ListedQuery) => Promise<Result>,
  ): Promise<Result | undefined> {
    if (this.job.dataset || this.server.unsent) return undefined;
    try {
      return await work(new ListedQuery(tree, this.#graphs.defaultGraphs, this.#reader));
    } catch (error) {
      if (error instanceof NotListed) return undefined;
      throw error;
    }
  }

  /** At least the resources that it tells of. */
  async #described({
    variables,
    where = group(),
    values,
    solutionModifiers,
  }: QueryDescribe): Promise<Term[]> {
    const modifiers = { ...solutionModifiers, limitOffset: undefined };
    const { rows } = await this.#table({
      ...select(variablesIn(variables)),
      where,
      values,
      solutionModifiers: modifiers,
    });
    return [...variables.map(constantOf), ...rows.flatMap((row) => Object.values(row))].filter(
      (term) => term !== undefined,
    );
  }

  async #table(query: QueryTree): Promise<Table> {
    const text = generateQuery(query);
    return readTable(
      Buffer.from(await this.#evaluate({ ...this.job, text, mediaType: RESULT_MEDIA_TYPES.json })),
    );
  }

  async #evaluate(job: Job): Promise<string> {
    return this.scratch.query({ ...job, text: await mend(job) });
  }
}

/** Nothing for a query in the engine's own extensions of SPARQL, such as LATERAL. */
function treeOf(text: string): QueryTree | undefined {
  try {
    return parseQuery(text);
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}
