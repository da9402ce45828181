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
  readonly needs: 'all' | 'any';
  /** The last phrase may stop in mid-word, as it does while someone types. */
  readonly isUnfinished: boolean;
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
