/**
 * Full-text search on PostgreSQL, set up to find the words that FTS5 finds: no stop words, no accents, and a
 * break at each punctuation mark. PostgreSQL's own ranks ignore how rare a word is, so FTS5's BM25 (Robertson
 * and others, 1994) is worked out here. A vector counts a word at most 256 times, by when it has saturated.
 */

import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { FullTextEngine, FullTextTable } from './full-text-engine.js';

/** A word in a vector carries one of these, which here stands for its column. */
const LABELS = ['A', 'B', 'C', 'D'];

const ACCENTS = String.raw`[\u0300-\u036f]`;
const BREAKS = String.raw`[\u0001-/:-@\[-\u0060{-\u00bf\u2000-\u2bff\u3000-\u3004\u3008-\u303f]`;

/** A vector has no positions past the last, and only so many for one word. A phrase is then looked for in the text. */
const LAST_POSITION = 16_383;
const MAX_POSITIONS = 255;
const SEVERAL_WORDS = /[^\s\u200B][\s\u200B]+[^\s\u200B]/;
const ADDED_ENDING = "(?<=[^'])[ie](?=')|(?<=b)l(?=')";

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

/** One word or phrase of a search, as SQL on a row. */
interface Part {
  /** A query for its words in any order, which the index can answer. */
  readonly words: RawBuilder<unknown>;
  readonly isFound: RawBuilder<boolean>;
  /** The sum of its occurrences' weights. */
  readonly frequency: RawBuilder<number>;
}

function partOf(
  { name, weights }: FullTextTable,
  phrase: string,
  { column, isBeginning }: { column: string | undefined; isBeginning: boolean },
): Part {
  const language = sql.lit(`${name}_language`);
  const whole = sql`phraseto_tsquery(${language}, ${folded(sql`${phrase}::text`)})`;
  const query = isBeginning ? sql`(nullif(${whole}::text, '') || ':*')::tsquery` : whole;
  const label = column && `{${LABELS[Object.keys(weights).indexOf(column)]}}`;
  const vector = label ? sql`ts_filter(lexemes, ${sql.lit(label)})` : sql`lexemes`;

  // For a single phrase, the cover density is the sum of its occurrences' weights. Those may be at most 1.
  const values = Object.values(weights);
  const most = Math.max(...values);
  const shares = LABELS.map((_label, place) => (values[place] ?? 0) / most).reverse();
  const inVector = sql<number>`round(ts_rank_cd(${shares}::real[], ${vector}, ${query}) * ${sql.lit(most)})`;
  if (!SEVERAL_WORDS.test(phrase)) {
    return {
      words: query,
      isFound: sql`(lexemes @@ ${query} and ${vector} @@ ${query})`,
      frequency: inVector,
    };
  }

  const words = sql`replace(${query}::text, '<->', '&')::tsquery`;
  const lacksPositions = sql`(word_count >= ${sql.lit(LAST_POSITION)} or word_count >= ${sql.lit(MAX_POSITIONS)} and exists (
    select from unnest(lexemes) where cardinality(positions) >= ${sql.lit(MAX_POSITIONS)}
      and strpos(${whole}::text, '''' || lexeme || '''') > 0))`;
  const counts = Object.entries(weights)
    .filter(([each]) => each === (column ?? each))
    .map(
      ([each, weight]) => sql`${sql.lit(weight)} * (
        select count(*)
        from regexp_matches(${folded(sql`lower(${sql.raw(each)} collate "default")`)}, ${patternOf(whole)}, 'g') as run(texts)
        where to_tsvector(${language}, texts[1]) @@ ${query})`,
    );
  const inText = sql`(${sql.join(counts, sql` + `)})`;
  return {
    words,
    isFound: sql`(lexemes @@ ${words} and case when ${lacksPositions} then ${inText} > 0 else ${vector} @@ ${query} end)`,
    frequency: sql`(case when not lexemes @@ ${words} then 0 when ${lacksPositions} then ${inText} else ${inVector} end)`,
  };
}

/** Matches the runs of words that begin as a phrase's stems do. A stem may end in a letter that its word lacks. */
function patternOf(phrase: RawBuilder<unknown>): RawBuilder<string> {
  const beginnings = sql`regexp_replace(${phrase}::text, ${sql.lit(ADDED_ENDING)}, '', 'g')`;
  const unquoted = sql`translate(${beginnings}, '''', '')`;
  return sql`'\\m' || replace(${unquoted}, ' <-> ', '\\w*\\W+') || '\\w*'`;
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
    const parts = phrases.map((phrase, place) =>
      partOf({ name, weights }, phrase, {
        column,
        isBeginning: needs === 'beginning' && place === phrases.length - 1,
      }),
    );
    const table = sql.raw(name);
    const [k1, b] = [sql.lit(SATURATION), sql.lit(LENGTH_SHARE)];
    const damping = sql`${k1} * (1 - ${b} + ${b} * word_count / (select mean_length from totals))`;
    const scores = parts.map(({ isFound, frequency }) => {
      const rarity = sql`(
        select greatest(ln((greatest(row_count - found, 0) + 0.5) / (found + 0.5)), ${sql.lit(LEAST_RARITY)})
        from totals, (select count(*) as found from ${table} where ${isFound}) as counted)`;
      return sql`${rarity} * (${k1} + 1) * (1 - ${damping} / (${frequency} + ${damping}))`;
    });
    const sampled = sql`least(1, ${sql.lit(SAMPLED_BYTES)}::float / (pg_relation_size(${sql.lit(name)}) + 1))`;
    const candidates = sql.join(
      parts.map(({ words }) => words),
      needs === 'any' ? sql` || ` : sql` && `,
    );
    const found =
      needs === 'any'
        ? sql.join(
            parts.map(({ isFound }) => isFound),
            sql` or `,
          )
        : sql.join(
            parts.map(({ words, isFound }) => sql`(numnode(${words}) = 0 or ${isFound})`),
            sql` and `,
          );
    return sql`
      with totals as materialized (
        select count(*) / ${sampled} as row_count, greatest(avg(word_count)::float, 1) as mean_length
        from ${table} tablesample system (100 * ${sampled}) repeatable (0))
      select id, ${sql.join(scores, sql` + `)} as relevance
      from ${table} where lexemes @@ (${candidates}) and (${found})
      ${providerId === undefined ? sql`` : sql`and provider_id = ${providerId}`}`;
  },
};
