/**
 * Full-text search on PostgreSQL, set up to find the words that FTS5 finds: no stop words, no accents, and a
 * break at each punctuation mark. Its rank weighs columns and lengths, but not how rare a word is.
 */
import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { FullTextEngine } from './full-text.js';

/** A word in a vector carries one of these, which here stands for its column. */
const LABELS = ['A', 'B', 'C', 'D'];

const ACCENTS = String.raw`[\u0300-\u036f]`;
const BREAKS = String.raw`[\u0001-/:-@\[-\u0060{-\u00bf\u2000-\u2bff\u3000-\u3004\u3008-\u303f]`;

/** Divides a rank by the logarithm of the text's length. */
const BY_LENGTH = 1;

function folded(text: RawBuilder<unknown>): RawBuilder<string> {
  const plain = sql`regexp_replace(normalize(${text}, NFKD), ${sql.lit(ACCENTS)}, '', 'g')`;
  return sql`regexp_replace(${plain}, ${sql.lit(BREAKS)}, ' ', 'g')`;
}

export const POSTGRES_FULL_TEXT: FullTextEngine = {
  id: (column) => column.primaryKey().generatedByDefaultAsIdentity(),

  indexStatements({ name, weights }) {
    const language = sql.raw(`${name}_language`);
    const stems = sql.raw(`${name}_stems`);
    const vectors = Object.keys(weights).map(
      (column, place) =>
        sql`setweight(to_tsvector('${language}', ${folded(sql.raw(column))}), ${sql.lit(LABELS[place])})`,
    );
    return [
      sql`create text search dictionary ${stems} (template = snowball, language = porter)`,
      sql`create text search configuration ${language} (copy = simple)`,
      sql`alter text search configuration ${language} alter mapping for asciiword, word with ${stems}`,
      sql`alter table ${sql.raw(name)} add lexemes tsvector generated always as (${sql.join(vectors, sql` || `)}) stored`,
      sql`create index on ${sql.raw(name)} using gin (lexemes)`,
    ];
  },

  matches({ name, weights }, { phrases, needs, column }, providerId) {
    const parts = phrases.map((phrase, place) => {
      const part = sql`phraseto_tsquery(${sql.lit(`${name}_language`)}, ${folded(sql`${phrase}::text`)})`;
      const isBeginning = needs === 'beginning' && place === phrases.length - 1;
      return isBeginning ? sql`(nullif(${part}::text, '') || ':*')::tsquery` : part;
    });
    const any = sql`(${sql.join(parts, sql` || `)})`;
    const wanted = needs === 'any' ? any : sql`(${sql.join(parts, sql` && `)})`;
    const values = Object.values(weights);
    const shares = LABELS.map((_label, place) => (values[place] ?? 0) / Math.max(...values)).reverse();
    const label = column && `{${LABELS[Object.keys(weights).indexOf(column)]}}`;
    return sql`
      select id, ts_rank(${shares}::real[], lexemes, ${any}, ${sql.lit(BY_LENGTH)}) as relevance
      from ${sql.raw(name)} where lexemes @@ ${wanted}
      ${label ? sql`and ts_filter(lexemes, ${sql.lit(label)}) @@ ${wanted}` : sql``}
      ${providerId === undefined ? sql`` : sql`and provider_id = ${providerId}`}`;
  },
};
