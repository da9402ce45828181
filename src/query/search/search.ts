import type { Description, SearchResults } from '../../api/search.js';
import type { Database } from '../../store/database.js';
import type { Sparql } from '../sparql.js';
import type { DescribeOptions } from './description.js';
import { describeEntity } from './description.js';
import type { SearchOptions } from './ranking.js';
import { rankedSearch } from './ranking.js';

/** For people who know a name, and not yet an IRI or a query. */
export class Search {
  constructor(private readonly parts: { database: Database; sparql: Sparql }) {}

  /** The pages and entities that match some words, the best first. */
  find(text: string, options: SearchOptions = {}): Promise<SearchResults> {
    return rankedSearch(this.parts.database, text, options);
  }

  /** An entity's facts and the links to it, each with its layer and sources. */
  describe(iri: string, options: DescribeOptions = {}): Promise<Description> {
    return describeEntity(this.parts, iri, options);
  }
}
