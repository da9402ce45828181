/** What a database must offer for full-text search. */

import type { ColumnBuilderCallback, RawBuilder } from 'kysely';

export interface FullTextTable {
  /** As SQL spells it. */
  readonly name: string;
  /** The indexed columns, at most four, each with what a word in it counts for. */
  readonly weights: Readonly<Record<string, number>>;
}

export interface FullTextQuery {
  /** Each is a word or several in a row, made of letters and digits alone. */
  readonly phrases: readonly string[];
  /** `beginning` needs all as well, but lets the last stop in mid-word, as it does while someone types. */
  readonly needs: 'all' | 'beginning' | 'any';
  /** Looks in this column only. */
  readonly column?: string;
}

export interface Match {
  readonly id: number;
  /** Higher is better; comparable within one query only. */
  readonly relevance: number;
}

export interface FullTextEngine {
  /** Makes a column a key that numbers itself. */
  readonly id: ColumnBuilderCallback;
  indexStatements(table: FullTextTable): RawBuilder<unknown>[];
  /** Selects every match, in no order. */
  matches(table: FullTextTable, query: FullTextQuery, providerId: string | undefined): RawBuilder<Match>;
}
