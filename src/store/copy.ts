/** Copies every table from SQLite to PostgreSQL, and commits only if the rows read back are the same. */

import { hash } from 'node:crypto';
import { sql } from 'kysely';
import { Problem } from '../problems/problem.js';
import type { Database } from './database.js';
import { storable } from './dialect.js';

export interface CopiedTable {
  readonly name: string;
  readonly rows: number;
}

type Row = Record<string, unknown>;

/** A row may hold a page of several megabytes. */
const ROWS_PER_STATEMENT = 50;
/** A move goes on to fill the mirror, which changes these in the copy. */
const MIRROR_TABLES = new Set(['mirror_parts', 'mirror_marks']);

/** A copy that is there already is only verified, so a move can be run again. */
export async function copyToPostgres(source: Database, target: Database): Promise<CopiedTable[]> {
  const from = source.withoutPlugins();
  const tables = await tablesOf(from);
  return target.transaction().execute(async (transaction) => {
    const to = transaction.withoutPlugins();
    const isNew = await isUnused(transaction);
    if (isNew) await transaction.deleteFrom('logHead').execute();
    const copied: CopiedTable[] = [];
    for (const { name, columns, isNumbered } of tables) {
      if (!isNew && MIRROR_TABLES.has(name)) continue;
      const original = new Checksum(columns);
      for await (const rows of readSqlite(from, name)) {
        original.add(rows);
        if (isNew) await insert(to, name, columns, rows);
      }
      const copy = await checksumInPostgres(to, name, columns);
      if (copy.sum !== original.sum) throw mismatch(name, isNew);
      if (isNew && isNumbered) {
        await sql`select setval(pg_get_serial_sequence(${name}, 'id'), max(id)) from ${sql.id(name)}`.execute(
          to,
        );
      }
      copied.push({ name, rows: copy.rows });
    }
    return copied;
  });
}

/** In the order in which they were made, so each comes after those that it refers to. */
async function tablesOf(
  sqlite: Database,
): Promise<{ name: string; columns: string[]; isNumbered: boolean }[]> {
  const { rows } = await sql<{ name: string; columns: string; isNumbered: number }>`
    select made.name, json_group_array(part.name) as columns,
      max(part.name = 'id' and part.type = 'INTEGER') as isNumbered
    from sqlite_schema as made, pragma_table_list(made.name) as listed, pragma_table_info(made.name) as part
    where listed.type = 'table' and made.name not like 'kysely%' and made.name not like 'sqlite%'
    group by made.rowid order by made.rowid`.execute(sqlite);
  return rows.map(({ name, columns, isNumbered }) => ({
    name,
    columns: JSON.parse(columns) as string[],
    isNumbered: isNumbered === 1,
  }));
}

async function isUnused(database: Database): Promise<boolean> {
  const head = await database.selectFrom('logHead').select('number').forUpdate().executeTakeFirstOrThrow();
  const provider = await database.selectFrom('providers').select('id').limit(1).executeTakeFirst();
  const token = await database.selectFrom('adminTokens').selectAll().executeTakeFirst();
  return head.number === 0 && !provider && !token;
}

async function* readSqlite(database: Database, table: string): AsyncGenerator<Row[]> {
  for (let after: unknown = -1; ;) {
    const { rows } = await sql<Row>`
      select rowid as row_number, * from ${sql.id(table)}
      where rowid > ${after} order by rowid limit ${ROWS_PER_STATEMENT}`.execute(database);
    if (rows.length === 0) return;
    yield rows;
    after = rows.at(-1)!.row_number;
  }
}

async function insert(database: Database, table: string, columns: string[], rows: Row[]): Promise<void> {
  const values = rows.map((row) => sql`(${sql.join(columns.map((column) => row[column]))})`);
  await sql`insert into ${sql.id(table)} (${listOf(columns)}) values ${sql.join(values)}`.execute(database);
}

async function checksumInPostgres(
  transaction: Database,
  table: string,
  columns: string[],
): Promise<Checksum> {
  const checksum = new Checksum(columns);
  await sql`declare copied cursor for select ${listOf(columns)} from ${sql.id(table)}`.execute(transaction);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(ROWS_PER_STATEMENT)} from copied`.execute(transaction);
    if (rows.length === 0) break;
    checksum.add(rows);
  }
  await sql`close copied`.execute(transaction);
  return checksum;
}

function listOf(columns: string[]): ReturnType<typeof sql.join> {
  return sql.join(columns.map((column) => sql.id(column)));
}

/** The sum of the rows' hashes, which does not depend on their order. */
class Checksum {
  rows = 0;
  sum = 0n;

  constructor(private readonly columns: readonly string[]) {}

  add(rows: readonly Row[]): void {
    for (const row of rows) {
      const values = this.columns.map((column) => {
        const value = row[column];
        return value instanceof Uint8Array ? hash('sha256', value) : storable(value);
      });
      this.sum += BigInt(`0x${hash('sha256', JSON.stringify(values))}`);
    }
    this.rows += rows.length;
  }
}

function mismatch(table: string, isNew: boolean): Problem {
  return new Problem(
    'conflict',
    isNew
      ? `The copy of the table ${table} differs from the folder's, so nothing was moved.`
      : 'The PostgreSQL database holds another knowledge base, or a later state of this one. Name an empty one.',
  );
}
