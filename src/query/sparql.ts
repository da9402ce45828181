/** The SPARQL service: runs a query within the limits, and keeps its answer for the next asker. */

import type { Registry } from 'prom-client';
import { Counter } from 'prom-client';
import type { AnswerFormat, Emptiness, Summary } from '../api/sparql.js';
import { GRAPH_MEDIA_TYPES, RESULT_MEDIA_TYPES } from '../api/sparql.js';
import type { Pin } from '../graph/snapshot-holder.js';
import { Problem } from '../problems/problem.js';
import type { Layer } from '../rdf/layers.js';
import { LAYERS } from '../rdf/layers.js';
import type { Triple } from '../rdf/term.js';
import type { Settings } from '../settings/settings.js';
import type { Kept } from './answer-cache.js';
import { AnswerCache } from './answer-cache.js';
import type { Table } from './answers.js';
import { readTable, readTriples } from './answers.js';
import { whyEmpty } from './empty-answers.js';
import type {
  Asker,
  Dataset,
  Engine,
  Job,
  Outcome,
  QueryForm,
  Searched,
  TextSearch,
  Window,
} from './engine.js';
import { givesGraph } from './engine.js';
import type { FederationParts } from './federation/federation.js';
import { Federation } from './federation/federation.js';
import { checkLength } from './limits.js';
import { labelsOf } from './search/labels.js';
import { toSpreadsheet } from './spreadsheet.js';
import { summarize } from './summary.js';
import type { QueryTree } from './syntax.js';
import { formOf, generateQuery, parseQuery } from './syntax.js';
import type { PoolParts } from './threads/thread-pool.js';
import { ThreadPool } from './threads/thread-pool.js';

export interface QueryOptions extends Partial<Asker> {
  /** The layers of the default graph; all three unless given. */
  readonly layers?: readonly Layer[];
  /** Replaces the query's own FROM and FROM NAMED. */
  readonly dataset?: Dataset;
  /** What relative IRIs resolve against, unless the query has a BASE. */
  readonly base?: string;
}

export interface AnswerOptions extends QueryOptions {
  /** By default `json`, or `turtle` for a graph. A function chooses once the query's form is known. */
  readonly format?: AnswerFormat | ((form: QueryForm) => AnswerFormat);
  /** Only these rows or triples are in the body. `rowCount` still counts all. */
  readonly window?: Window;
}

export interface Answer {
  readonly format: AnswerFormat;
  readonly body: Buffer;
  /** The rows of a SELECT, or the triples of a graph. */
  readonly rowCount: number;
  /** Equal for equal bodies. */
  readonly digest: string;
  /** Whether it called other endpoints. */
  readonly isFederated: boolean;
  /** Set when it comes from the cache. See `keep`. */
  readonly revision?: number;
}

interface SparqlParts extends PoolParts, FederationParts {
  readonly metrics: Registry;
  readonly search: (searches: readonly TextSearch[], options: QueryOptions) => Promise<Searched[]>;
}

const SUMMARY_LIMIT = 200;

export class Sparql {
  /** The graph as queries now see it, for reading its indexes directly. The caller must release it. */
  readonly pin: () => Promise<Pin>;
  readonly #settings: Settings;
  readonly #search: SparqlParts['search'];
  readonly #engine: Engine;
  readonly #federation: Federation;
  readonly #cache: AnswerCache;
  readonly #outcomes: Record<string, number> = { cached: 0, answered: 0 };

  constructor(parts: SparqlParts) {
    this.pin = () => parts.knowledge.pin();
    this.#settings = parts.settings;
    this.#search = parts.search;
    this.#engine = new ThreadPool(parts);
    this.#federation = new Federation(parts);
    this.#cache = new AnswerCache(parts.settings.queryCacheMb);
    parts.knowledge.onSnapshot(() => this.#cache.clear());
    const queries = new Counter({
      name: 'ontoloom_queries_total',
      help: 'Queries by outcome: answered, cached, or the kind of problem.',
      labelNames: ['outcome'],
      registers: [parts.metrics],
      collect: () => {
        queries.reset();
        for (const [outcome, count] of Object.entries(this.#outcomes)) queries.inc({ outcome }, count);
      },
    });
  }

  /** Resolves once queries can be answered. Without it, queries share a single thread. */
  start(): Promise<void> {
    return this.#engine.start();
  }

  get isReady(): boolean {
    return this.#engine.isReady;
  }

  async query(query: string | QueryTree, options: AnswerOptions = {}): Promise<Answer> {
    try {
      return await this.#answer(this.#textOf(query), options);
    } catch (error) {
      this.#count(error instanceof Problem ? error.kind : 'aborted');
      throw error;
    }
  }

  /** The steps by which a query would be answered, each with the rows that it is expected to give. */
  async plan(query: string | QueryTree, options: QueryOptions = {}): Promise<string> {
    const text = this.#textOf(query);
    formOf(text);
    return (await this.#run(text, 'plan', options)).body!.toString();
  }

  /** Puts something that a caller has made of an answer, such as a whole reply, in the cache beside the answers. */
  keep(key: string, made: Kept): void {
    this.#cache.set(`made ${key}`, made);
  }

  /** What `keep` was given, if the facts are still the same. It then counts as a query. */
  kept(key: string): Kept | undefined {
    const made = this.#cache.get(`made ${key}`);
    if (made) this.#count('cached');
    return made;
  }

  async select(query: string | QueryTree, options?: QueryOptions): Promise<Table> {
    return readTable(await this.#bodyOf(query, options, 'json', ['select']));
  }

  async ask(query: string | QueryTree, options?: QueryOptions): Promise<boolean> {
    const body = await this.#bodyOf(query, options, 'json', ['ask']);
    return (JSON.parse(body.toString()) as { boolean: boolean }).boolean;
  }

  /** Runs a CONSTRUCT or a DESCRIBE. */
  async construct(query: string | QueryTree, options?: QueryOptions): Promise<Triple[]> {
    return readTriples(await this.#bodyOf(query, options, 'ntriples', ['construct', 'describe']));
  }

  /** Why a query has no answer, and which of its conditions is to blame. */
  async whyEmpty(query: string, options?: QueryOptions): Promise<Emptiness> {
    const text = this.#textOf(query);
    formOf(text);
    return whyEmpty(parseQuery(text), {
      layers: options?.layers ?? LAYERS,
      ask: (part, layers = options?.layers) => this.ask(part, { ...options, layers }),
      select: (part) => this.select(part, options),
      labelsOf: (things) => labelsOf(this, things, options),
    });
  }

  /** Lists at most `limit` classes and as many properties. */
  summary({
    limit = SUMMARY_LIMIT,
    ...options
  }: QueryOptions & { readonly limit?: number } = {}): Promise<Summary> {
    return summarize(
      (query, layers) => this.select(query, { ...options, layers }),
      options.layers ?? LAYERS,
      limit,
    );
  }

  async close(): Promise<void> {
    await Promise.all([this.#federation.close(), this.#engine.close()]);
  }

  #textOf(query: string | QueryTree): string {
    const text = typeof query === 'string' ? query.replace(/^\uFEFF/, '') : generateQuery(query);
    checkLength(text, this.#settings);
    return text;
  }

  async #answer(text: string, options: AnswerOptions): Promise<Answer> {
    options.signal?.throwIfAborted();
    const format = chooseFormat(formOf(text), options.format);
    const { layers = LAYERS, dataset, base, window } = options;
    const part = dataset || window ? JSON.stringify([dataset, window]) : '';
    const key = `${format} ${layers.join()} ${part} ${base}\n${text}`;
    const cached = this.#cache.get(key) as Answer | undefined;
    if (cached) {
      this.#count('cached');
      return cached;
    }

    const { revision } = this.#cache;
    const outcome = await this.#run(text, format === 'spreadsheet' ? 'csv' : format, options);
    const body = format === 'spreadsheet' ? await toSpreadsheet(outcome.body!) : outcome.body!;
    const digest = format === 'spreadsheet' ? `${outcome.digest}s` : outcome.digest;
    const isFederated = outcome.services.length > 0;
    const answer: Answer = { format, body, rowCount: outcome.rowCount, digest, isFederated };
    // A page's text can change while its facts stay, so an answer that rests on a search is not kept either.
    const isLasting = !outcome.isRandom && !isFederated && outcome.searches.length === 0;
    if (isLasting) this.#cache.set(key, { ...answer, revision });
    this.#count('answered');
    return answer;
  }

  /** A query turns out to search text or call other endpoints only once a thread has parsed it. */
  async #run(text: string, format: Job['format'], options: AnswerOptions): Promise<Outcome> {
    const { layers = LAYERS, dataset, base, window, client = 'admin', signal } = options;
    const asker = { client, signal };
    let job: Job = { text, format, layers, dataset, base, window };
    let outcome = await this.#engine.run(job, asker);
    const { searches, services } = outcome;
    if (searches.length > 0) {
      job = { ...job, searched: await this.#search(searches, options) };
      outcome = await this.#engine.run(job, asker);
    }
    if (!outcome.body) {
      outcome = await this.#federation.run(job, outcome, asker, (part, by) => this.#engine.run(part, by));
    }
    return { ...outcome, searches, services };
  }

  async #bodyOf(
    query: string | QueryTree,
    options: QueryOptions | undefined,
    format: AnswerFormat,
    forms: readonly QueryForm[],
  ): Promise<Buffer> {
    const choose = (form: QueryForm): AnswerFormat => {
      if (forms.includes(form)) return format;
      throw new Problem(
        'invalid',
        `This takes ${forms.join(' or ').toUpperCase()}, not ${form.toUpperCase()}.`,
      );
    };
    return (await this.query(query, { ...options, format: choose })).body;
  }

  #count(outcome: string): void {
    this.#outcomes[outcome] = (this.#outcomes[outcome] ?? 0) + 1;
  }
}

function chooseFormat(form: QueryForm, choice: AnswerOptions['format']): AnswerFormat {
  const offers = givesGraph(form) ? GRAPH_MEDIA_TYPES : RESULT_MEDIA_TYPES;
  const format =
    typeof choice === 'function' ? choice(form) : (choice ?? (givesGraph(form) ? 'turtle' : 'json'));
  if (Object.hasOwn(offers, format)) return format;
  throw new Problem(
    'not-acceptable',
    `The answer of ${form.toUpperCase()} cannot be written as ${format}. Choose from ${Object.keys(offers).join(', ')}.`,
  );
}
