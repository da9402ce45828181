/**
 * Ranked search in two steps. The database's index proposes the pages and entities that match best.
 * They are then ordered by that relevance and by how like the search their name is, since people
 * mostly search for a name that they know.
 */

import type { SearchHit, SearchResults } from '../../api/search.js';
import { Problem } from '../../problems/problem.js';
import type { Layer } from '../../rdf/layers.js';
import { LAYERS } from '../../rdf/layers.js';
import { valueOf } from '../../rdf/term.js';
import type { Database } from '../../store/database.js';
import { ENTITY_INDEX, PAGE_INDEX } from '../../store/migrations/search.js';
import { requireProvider } from '../../store/providers.js';
import type { FullTextQuery, FullTextTable } from '../../store/search/full-text-engine.js';
import { findMatches, fromIndexed } from '../../store/search/full-text.js';
import type { Sparql } from '../sparql.js';
import { correctEntities } from './corrected-entities.js';
import { thingsAmong } from './things.js';
import { likenessTo, matcherOf, phrasesOf, snippetOf } from './words.js';

export interface SearchOptions {
  readonly kind?: SearchHit['kind'];
  readonly provider?: string;
  /** Only the entities that have facts in these layers. */
  readonly layers?: readonly Layer[];
  readonly limit?: number;
  readonly offset?: number;
}

interface Candidate extends SearchHit {
  /** A page's row. */
  readonly id?: number;
}

export interface Parts {
  readonly database: Database;
  readonly sparql: Sparql;
}

/** The same for every page of results, so that their order holds from one page to the next. */
const CANDIDATES = 1001;

/** The index has a row for each mention, and one thing may have thousands. If they leave few things, more are read. */
const MIN_ENTITIES = 100;
/** Scoring so many takes some tenths of a second, and both databases limit the values in one statement. */
const MOST_MENTIONS = 20_000;
const MAX_OTHER_NAMES = 6;
/** Beyond so many facts and links, more add little to an entity's rank. */
const WELL_DESCRIBED = 100;

/** Relevance counts for up to 1, so a name that is the search outranks any match in a text. */
const NAME_WEIGHT = 2;
/** A page that a hundred others link to gains about a quarter. */
const LINK_WEIGHT = 0.05;
/** For an entity's relevance and its facts together. It must not push the page of its name aside. */
const ENTITY_RELEVANCE = 0.3;
/** Within that, its facts count so many times as much as its relevance. */
const FACTS_WEIGHT = 2;
/** A shorter beginning matches too many words to be of use. */
const MIN_BEGINNING_LENGTH = 2;
/** Where any word will do, each adds its matches to the work, and the long ones tell the most. */
const MAX_ALTERNATIVES = 8;

export async function rankedSearch(
  parts: Parts,
  text: string,
  options: SearchOptions,
): Promise<SearchResults> {
  const { kind, provider, layers = LAYERS, limit = 10, offset = 0 } = options;
  if (provider) await requireProvider(parts.database, provider);
  const phrases = phrasesOf(text);
  const ranking = new Ranking(parts, likenessTo(text), provider || undefined, layers);

  for (const query of attemptsFor(phrases)) {
    const candidates = [
      ...(kind === 'entity' ? [] : await ranking.pages(query)),
      ...(kind === 'page' ? [] : await ranking.entities(query)),
    ];
    if (candidates.length === 0) continue;

    const ranked = bestOfEach(candidates);
    const hits = await withSnippets(parts.database, ranked.slice(offset, offset + limit), phrases);
    return { hits, hasMore: ranked.length > offset + limit, matchesAll: query.needs !== 'any' };
  }
  return { hits: [], hasMore: false, matchesAll: true };
}

/** Every match of all the words, with the score that it has in a search. Too many are refused, never cut. */
export async function allMatches(
  parts: Parts,
  text: string,
  { kind, layers = LAYERS }: Pick<SearchOptions, 'kind' | 'layers'>,
): Promise<SearchHit[]> {
  const query = { phrases: phrasesOf(text), needs: 'all' } as const;
  if (query.phrases.length === 0) return [];
  const ranking = new Ranking(parts, likenessTo(text), undefined, layers);
  return [
    ...(kind === 'entity' ? [] : await ranking.allPages(query)),
    ...(kind === 'page' ? [] : await ranking.allEntities(query)),
  ];
}

/** Each is tried when the one before finds nothing. */
function* attemptsFor(phrases: readonly string[]): Generator<FullTextQuery> {
  if (phrases.length === 0) return;
  yield { phrases, needs: 'all' };
  if (phrases.at(-1)!.length >= MIN_BEGINNING_LENGTH) yield { phrases, needs: 'beginning' };
  const longest = phrases.toSorted((one, other) => other.length - one.length).slice(0, MAX_ALTERNATIVES);
  if (phrases.length > 1) yield { phrases: longest, needs: 'any' };
}

class Ranking {
  constructor(
    private readonly parts: Parts,
    private readonly likeness: (name: string) => number,
    private readonly providerId: string | undefined,
    private readonly layers: readonly Layer[],
  ) {}

  async pages(query: FullTextQuery): Promise<Candidate[]> {
    let relevance = await this.#match(PAGE_INDEX, query);
    if (relevance.size === CANDIDATES) {
      relevance = new Map([...(await this.#match(PAGE_INDEX, { ...query, column: 'title' })), ...relevance]);
    }
    return this.#pagesAmong(relevance);
  }

  async entities(query: FullTextQuery): Promise<Candidate[]> {
    const relevance = await this.#match(ENTITY_INDEX, query);
    const entities = await this.#entitiesAmong(relevance, query);
    if (relevance.size < CANDIDATES || entities.length >= MIN_ENTITIES) return entities;
    return this.#entitiesAmong(await this.#match(ENTITY_INDEX, query, MOST_MENTIONS), query);
  }

  async allPages(query: FullTextQuery): Promise<Candidate[]> {
    return this.#pagesAmong(await this.#matchAll(PAGE_INDEX, query));
  }

  async allEntities(query: FullTextQuery): Promise<Candidate[]> {
    return this.#entitiesAmong(await this.#matchAll(ENTITY_INDEX, query), query);
  }

  async #pagesAmong(relevance: ReadonlyMap<number, number>): Promise<Candidate[]> {
    if (relevance.size === 0) return [];
    const rows = await this.parts.database
      .selectFrom('searchPages')
      .select(['id', 'iri', 'providerId', 'title', 'linkCount'])
      .where('id', 'in', [...relevance.keys()])
      .execute();
    return rows.map(({ id, iri, providerId, title, linkCount }) => {
      const label = fromIndexed(title);
      const score = relevance.get(id)! + this.#nameScore(label) + LINK_WEIGHT * Math.log1p(linkCount);
      return {
        id,
        kind: 'page',
        iri,
        label: label || iri,
        page: iri,
        provider: providerId,
        snippet: '',
        score,
      };
    });
  }

  async #entitiesAmong(
    relevanceById: ReadonlyMap<number, number>,
    query: FullTextQuery,
  ): Promise<Candidate[]> {
    const rows =
      relevanceById.size === 0
        ? []
        : await this.parts.database
            .selectFrom('searchEntities')
            .select(['id', 'iri', 'providerId', 'url', 'labels', 'type'])
            .where('id', 'in', [...relevanceById.keys()])
            .execute();
    const found = rows.map((row) => ({ ...row, relevance: relevanceById.get(row.id)! }));
    const matches = matcherOf(query);
    const corrected = await correctEntities(this.parts, found, matches);
    const chosen = corrected.filter(({ providerId }) => providerId === (this.providerId ?? providerId));
    const entities = await thingsAmong(this.parts.sparql, chosen, this.layers, matches);
    return entities.map(({ iri, providerId, url, names, type, relevance, factCount }) => {
      const nameScore = Math.max(...names.map((name) => this.#nameScore(name)));
      const described = Math.log1p(factCount) / Math.log1p(factCount + WELL_DESCRIBED);
      return {
        kind: 'entity',
        iri,
        label: names[0]!,
        type: type ? valueOf(type) : undefined,
        page: url,
        provider: providerId,
        snippet: names.slice(1, MAX_OTHER_NAMES).join(' · '),
        score: (ENTITY_RELEVANCE * (relevance + FACTS_WEIGHT * described)) / (1 + FACTS_WEIGHT) + nameScore,
      };
    });
  }

  async #matchAll(table: FullTextTable, query: FullTextQuery): Promise<Map<number, number>> {
    const relevance = await this.#match(table, query, MOST_MENTIONS + 1);
    if (relevance.size <= MOST_MENTIONS) return relevance;
    const [words, what] = [query.phrases.join(' '), table === PAGE_INDEX ? 'pages' : 'mentions of things'];
    throw new Problem(
      'over-limit',
      `Over ${MOST_MENTIONS} ${what} match "${words}". Add a word, or ask /api/search for the best of them.`,
    );
  }

  /** Relevance by row, where the best has 1. */
  async #match(table: FullTextTable, query: FullTextQuery, limit = CANDIDATES): Promise<Map<number, number>> {
    const matches = await findMatches(this.parts.database, table, query, {
      limit,
      providerId: this.providerId,
    });
    return new Map(matches.map(({ id, relevance }) => [id, relevance / matches[0]!.relevance]));
  }

  #nameScore(name: string): number {
    return NAME_WEIGHT * this.likeness(name) ** 2;
  }
}

/** One hit for each IRI, however many pages name it. */
export function bestOfEach(candidates: Candidate[]): Candidate[] {
  candidates.sort(
    (one, other) => other.score - one.score || (one.iri + one.page < other.iri + other.page ? -1 : 1),
  );
  const seen = new Set<string>();
  return candidates.filter(({ iri }) => !seen.has(iri) && seen.add(iri));
}

async function withSnippets(
  database: Database,
  candidates: readonly Candidate[],
  phrases: readonly string[],
): Promise<SearchHit[]> {
  const hits: SearchHit[] = [];
  for (const { id, ...hit } of candidates) {
    const page =
      id !== undefined &&
      (await database.selectFrom('searchPages').select('text').where('id', '=', id).executeTakeFirst());
    hits.push(page ? { ...hit, snippet: snippetOf(fromIndexed(page.text), phrases) } : hit);
  }
  return hits;
}
