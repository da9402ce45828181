/**
 * Full-text search on PostgreSQL, set up to find the words that FTS5 finds: no stop words, no accents, and a
 * break at each punctuation mark. PostgreSQL's own ranks ignore how rare a word is, so FTS5's BM25 (Robertson
 * and others, 1994) is worked out here. A vector counts a word at most 256 times, by when it has saturated.
 */

import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { FullTextEngine, FullTextTable } from './full-text.js';

/** A word in a vector carries one of these, which here stands for its column. */
const LABELS = ['A', 'B', 'C', 'D'];

const ACCENTS = String.raw`[\u0300-\u036f]`;
const BREAKS = String.raw`[\u0001-/:-@\[-\u0060{-\u00bf\u2000-\u2bff\u3000-\u3004\u3008-\u303f]`;

/** BM25's constants, as FTS5 has them. */
const SATURATION = 1.2;
const LENGTH_SHARE = 0.75;
const LEAST_RARITY = 1e-6;

/** Of a larger table, a sample of this size tells the number of rows and their mean length. */
const SAMPLED_BYTES = 2 ** 25;

function folded(text: RawBuilder<unknown>): RawBuilder<string> {
  const plain = sql`regexp_replace(normalize(translate(${text}, 'ς', 'σ'), NFD), ${sql.lit(ACCENTS)}, '', 'g')`;
  return sql`regexp_replace(${plain}, ${sql.lit(BREAKS)}, ' ', 'g')`;
}

export function lexemeStatements({ name, weights }: FullTextTable): RawBuilder<unknown>[] {
  const language = sql.raw(`${name}_language`);
  const vectors = Object.keys(weights).map(
    (column, place) =>
      sql`setweight(to_tsvector('${language}', ${folded(sql.raw(column))}), ${sql.lit(LABELS[place])})`,
  );
  return [
    sql`alter table ${sql.raw(name)} add lexemes tsvector generated always as (${sql.join(vectors, sql` || `)}) stored`,
    sql`create index on ${sql.raw(name)} using gin (lexemes)`,
  ];
}

export function wordCountStatement({ name, weights }: FullTextTable): RawBuilder<unknown> {
  const counts = Object.keys(weights).map((column) => sql`regexp_count(${folded(sql.raw(column))}, '\\S+')`);
  return sql`alter table ${sql.raw(name)} add word_count integer generated always as (${sql.join(counts, sql` + `)}) stored`;
}

export const POSTGRES_FULL_TEXT: FullTextEngine = {
  id: (column) => column.primaryKey().generatedByDefaultAsIdentity(),

  indexStatements(table) {
    const { name } = table;
    const language = sql.raw(`${name}_language`);
    const stems = sql.raw(`${name}_stems`);
    return [
      sql`create text search dictionary ${stems} (template = snowball, language = porter)`,
      sql`create text search configuration ${language} (copy = simple)`,
      sql`alter text search configuration ${language} alter mapping for asciiword, word with ${stems}`,
      ...lexemeStatements(table),
    ];
  },

  matches({ name, weights }, { phrases, needs, column }, providerId) {
    const parts = phrases.map((phrase, place) => {
      const part = sql`phraseto_tsquery(${sql.lit(`${name}_language`)}, ${folded(sql`${phrase}::text`)})`;
      const isBeginning = needs === 'beginning' && place === phrases.length - 1;
      return isBeginning ? sql`(nullif(${part}::text, '') || ':*')::tsquery` : part;
    });
    const table = sql.raw(name);
    const label = column && `{${LABELS[Object.keys(weights).indexOf(column)]}}`;
    const vector = label ? sql`ts_filter(lexemes, ${sql.lit(label)})` : sql`lexemes`;
    const has = (query: RawBuilder<unknown>): RawBuilder<boolean> =>
      label ? sql`lexemes @@ ${query} and ${vector} @@ ${query}` : sql`lexemes @@ ${query}`;

    // For a single phrase, the cover density is the sum of its occurrences' weights. Those may be at most 1.
    const values = Object.values(weights);
    const most = Math.max(...values);
    const shares = LABELS.map((_label, place) => (values[place] ?? 0) / most).reverse();
    const [k1, b] = [sql.lit(SATURATION), sql.lit(LENGTH_SHARE)];
    const damping = sql`${k1} * (1 - ${b} + ${b} * word_count / (select mean_length from totals))`;
    const scores = parts.map((part) => {
      const rarity = sql`(
        select greatest(ln((greatest(row_count - found, 0) + 0.5) / (found + 0.5)), ${sql.lit(LEAST_RARITY)})
        from totals, (select count(*) as found from ${table} where ${has(part)}) as counted)`;
      const frequency = sql`round(ts_rank_cd(${shares}::real[], ${vector}, ${part}) * ${sql.lit(most)})`;
      return sql`${rarity} * (${k1} + 1) * (1 - ${damping} / (${frequency} + ${damping}))`;
    });
    const sampled = sql`least(1, ${sql.lit(SAMPLED_BYTES)}::float / (pg_relation_size(${sql.lit(name)}) + 1))`;
    return sql`
      with totals as materialized (
        select count(*) / ${sampled} as row_count, greatest(avg(word_count)::float, 1) as mean_length
        from ${table} tablesample system (100 * ${sampled}) repeatable (0))
      select id, ${sql.join(scores, sql` + `)} as relevance
      from ${table} where ${has(sql`(${sql.join(parts, needs === 'any' ? sql` || ` : sql` && `)})`)}
      ${providerId === undefined ? sql`` : sql`and provider_id = ${providerId}`}`;
  },
};
