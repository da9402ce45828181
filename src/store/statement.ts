/** Building a query takes longer than SQLite takes to run it, so those that run for every page are built once. */

import type { Compilable, CompiledQuery } from 'kysely';
import type { Database } from './database.js';
import { isSqlite, storable } from './dialect.js';

/** Stands for a value while its query is built. */
class Slot {
  constructor(readonly name: string) {}
}

export type Statement<Values, Row> = (database: Database, values: Values) => Promise<Row[]>;

/**
 * `build` may only place its values in the query, not read them. It runs again for each new choice of
 * values that are missing or null, since those change the SQL.
 */
export function statement<Values extends object, Row>(
  build: (database: Database, values: Values) => Compilable<Row>,
): Statement<Values, Row> {
  const variants = new Map<string, CompiledQuery<Row>>();
  return async (database, values) => {
    const given = values as Record<string, unknown>;
    const names = Object.keys(given).filter((name) => given[name] !== undefined);
    const onSqlite = isSqlite(database);
    const variant = `${onSqlite} ${names.map((name) => (given[name] === null ? `no ${name}` : name)).join()}`;
    let query = variants.get(variant);
    if (!query) {
      const slots = names.map((name) => [name, given[name] === null ? null : new Slot(name)]);
      query = build(database, Object.fromEntries(slots) as Values).compile();
      variants.set(variant, query);
    }
    const filled = query.parameters.map((value) => (value instanceof Slot ? given[value.name] : value));
    const parameters = onSqlite ? filled : filled.map(storable);
    return (await database.executeQuery<Row>({ ...query, parameters })).rows;
  };
}
