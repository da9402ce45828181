/** All that depends on the database's own full-text engine, which is FTS5 in SQLite. */
import type { CreateTableBuilder, Kysely } from 'kysely';
import { sql } from 'kysely';

export interface FullTextTable {
  /** As SQL spells it. */
  readonly name: string;
  /** The indexed columns, each with what a word in it counts for. */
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

/** Scoring blocks the thread for about a microsecond a match, so the commonest words get a sample. */
const MAX_SCORED_MATCHES = 50_000;

/** Chinese and Japanese put no spaces between words, so each character is indexed as one. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const HIDDEN_SPACE = '\u200B';

/** Text as it is stored and looked for. PostgreSQL's text cannot hold a null character. */
export function toIndexed(text: string): string {
  return text.toWellFormed().replaceAll('\0', ' ').replace(UNSPACED, `${HIDDEN_SPACE}$&${HIDDEN_SPACE}`);
}

export function fromIndexed(text: string): string {
  return text.replaceAll(HIDDEN_SPACE, '');
}

/** Makes a table with an `id` and an index that follows its rows, also when they go by cascade. */
export async function createFullTextTable<Tables>(
  database: Kysely<Tables>,
  { name, weights }: FullTextTable,
  addColumns: (table: CreateTableBuilder<string, string>) => CreateTableBuilder<string, string>,
): Promise<void> {
  const table = database.schema.createTable(name).addColumn('id', 'integer', (id) => id.primaryKey());
  await addColumns(table).execute();

  const index = `${name}_index`;
  const columns = Object.keys(weights).join(', ');
  const valuesOf = (row: string): string =>
    ['id', ...Object.keys(weights)].map((column) => `${row}.${column}`).join(', ');
  const add = `insert into ${index} (rowid, ${columns}) values (${valuesOf('new')});`;
  const remove = `insert into ${index} (${index}, rowid, ${columns}) values ('delete', ${valuesOf('old')});`;
  const statements = [
    `create virtual table ${index} using fts5(${columns}, content=${name}, content_rowid=id,
       tokenize='porter unicode61 remove_diacritics 2')`,
    `create trigger ${name}_added after insert on ${name} begin ${add} end`,
    `create trigger ${name}_removed after delete on ${name} begin ${remove} end`,
    `create trigger ${name}_changed after update of ${columns} on ${name} begin ${remove} ${add} end`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(database);
}

/** The rows that match best, by BM25. `providerId` keeps to one provider's. */
export async function findMatches<Tables>(
  database: Kysely<Tables>,
  { name, weights }: FullTextTable,
  { phrases, needs, column }: FullTextQuery,
  { limit, providerId }: { limit: number; providerId?: string },
): Promise<Match[]> {
  const words = phrases.map((phrase) => `"${toIndexed(phrase)}"`).join(needs === 'any' ? ' OR ' : ' AND ');
  const expression = `${column ? `${column}: ` : ''}(${words}${needs === 'beginning' ? '*' : ''})`;
  const index = sql.raw(`${name}_index`);
  const owner = sql`and (select provider_id from ${sql.raw(name)} where id = ${index}.rowid) = ${providerId}`;
  const { rows } = await sql<Match>`
    select id, relevance from (
      select rowid as id, -bm25(${index}, ${sql.raw(Object.values(weights).join(', '))}) as relevance
      from ${index} where ${index} match ${expression} ${providerId === undefined ? sql`` : owner}
      limit ${MAX_SCORED_MATCHES}
    ) order by relevance desc limit ${limit}`.execute(database);
  return rows;
}
