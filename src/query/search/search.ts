import type { Description, SearchResults } from '../../api/search.js';
import { Problem } from '../../problems/problem.js';
import { readIri } from '../../rdf/read-iri.js';
import type { Database } from '../../store/database.js';
import { fromIndexed } from '../../store/search/full-text.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import type { DescribeOptions } from './description.js';
import { describeEntity } from './description.js';
import { labelsOf } from './labels.js';
import type { SearchOptions } from './ranking.js';
import { rankedSearch } from './ranking.js';

/** For people who know a name, and not yet an IRI or a query. */
export class Search {
  constructor(private readonly parts: { database: Database; sparql: Sparql }) {}

  /** The pages and entities that match some words, the best first. */
  find(text: string, options: SearchOptions = {}): Promise<SearchResults> {
    return rankedSearch(this.parts, text, options);
  }

  /** The text in which a page is searched, by the address that its index lists or the one that it led to. */
  async page(address: string): Promise<{ url: string; title: string; text: string }> {
    const url = URL.parse(address)?.href.replace(/#.*/, '');
    const page =
      url &&
      (await this.parts.database
        .selectFrom('searchPages')
        .select(['iri', 'title', 'text'])
        .where((row) => row.or({ iri: url, url }))
        .orderBy('providerId')
        .limit(1)
        .executeTakeFirst());
    if (!page) {
      throw new Problem('not-found', `No harvested page has the address "${address}". A search finds pages.`);
    }
    return { url: page.iri, title: fromIndexed(page.title), text: fromIndexed(page.text) };
  }

  /** The best label of each IRI that has one, under the spelling in which the IRI was given. */
  async labels(iris: readonly string[], options?: QueryOptions): Promise<Record<string, string>> {
    const entities = new Map(iris.map((given) => [given, readIri(given)]));
    const valid = [...entities.values()].filter((entity) => entity !== undefined);
    const labels = await labelsOf(this.parts.sparql, valid, options);
    return Object.fromEntries(
      [...entities].flatMap(([given, entity]) =>
        entity && labels.has(entity) ? [[given, labels.get(entity)!]] : [],
      ),
    );
  }

  /** An entity's facts and the links to it, each with its layer and sources. */
  describe(iri: string, options: DescribeOptions = {}): Promise<Description> {
    return describeEntity(this.parts, iri, options);
  }
}
