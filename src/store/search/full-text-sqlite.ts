/** Full-text search on SQLite: an FTS5 index that triggers keep in step, ranked by BM25. */

import { sql } from 'kysely';
import type { FullTextEngine } from './full-text-engine.js';

export const SQLITE_FULL_TEXT: FullTextEngine = {
  id: (column) => column.primaryKey(),

  indexStatements({ name, weights }) {
    const index = `${name}_index`;
    const columns = Object.keys(weights).join(', ');
    const valuesOf = (row: string): string =>
      ['id', ...Object.keys(weights)].map((column) => `${row}.${column}`).join(', ');
    const add = `insert into ${index} (rowid, ${columns}) values (${valuesOf('new')});`;
    const remove = `insert into ${index} (${index}, rowid, ${columns}) values ('delete', ${valuesOf('old')});`;
    return [
      `create virtual table ${index} using fts5(${columns}, content=${name}, content_rowid=id,
         tokenize='porter unicode61 remove_diacritics 2')`,
      `create trigger ${name}_added after insert on ${name} begin ${add} end`,
      `create trigger ${name}_removed after delete on ${name} begin ${remove} end`,
      `create trigger ${name}_changed after update of ${columns} on ${name} begin ${remove} ${add} end`,
    ].map((statement) => sql.raw(statement));
  },

  matches({ name, weights }, { phrases, needs, column }, providerId) {
    const words = phrases.map((phrase) => `"${phrase}"`).join(needs === 'any' ? ' OR ' : ' AND ');
    const expression = `${column ? `${column}: ` : ''}(${words}${needs === 'beginning' ? '*' : ''})`;
    const index = sql.raw(`${name}_index`);
    const owner = sql`and (select provider_id from ${sql.raw(name)} where id = ${index}.rowid) = ${providerId}`;
    return sql`
      select rowid as id, -bm25(${index}, ${sql.raw(Object.values(weights).join(', '))}) as relevance
      from ${index} where ${index} match ${expression} ${providerId === undefined ? sql`` : owner}`;
  },
};
