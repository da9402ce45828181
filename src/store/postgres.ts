/** PostgreSQL, made to treat the same SQL as SQLite does. This file is loaded only when `databaseUrl` is set. */

import type { DataTypeNode, Dialect, OperatorNode, PostgresPoolClient, QueryCompiler } from 'kysely';
import { PostgresDialect, PostgresQueryCompiler } from 'kysely';
import pg from 'pg';
import { outage } from '../problems/outage.js';
import { storable } from './dialect.js';

const MAX_CONNECTIONS = 10;
const CONNECT_TIMEOUT_MS = 30_000;

/** The SQLSTATE classes of a lost connection and of a server that is stopping or starting. */
const OUTAGE_CODE = /^(?:08|57P)/;

class Compiler extends PostgresQueryCompiler {
  /** Text sorts by code point whatever the database's locale, since the order of URLs decides what a site yields. */
  protected override visitDataType(node: DataTypeNode): void {
    super.visitDataType(node);
    if (node.dataType === 'text' && this.parentNode?.kind === 'ColumnDefinitionNode') {
      this.append(' collate "C"');
    }
  }

  /** SQLite's `like` ignores case. */
  protected override visitOperator(node: OperatorNode): void {
    super.visitOperator(node.operator === 'like' ? { ...node, operator: 'ilike' } : node);
  }

  protected override addParameter(value: unknown): void {
    super.addParameter(storable(value));
  }
}

class SqliteLikeDialect extends PostgresDialect {
  override createQueryCompiler(): QueryCompiler {
    return new Compiler();
  }
}

export function postgresDialect(url: string): Dialect {
  const pool = new pg.Pool({ ...optionsFor(url), max: MAX_CONNECTIONS });
  // Whoever uses a broken connection next is told, and the pool replaces it.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

  async function connect(): Promise<PostgresPoolClient> {
    const client = await pool.connect().catch(failToConnect);
    const query = (text: string, values: unknown[]): Promise<unknown> =>
      client.query(text, values).catch(fail);
    return { query: query as PostgresPoolClient['query'], release: () => client.release() };
  }
  return new SqliteLikeDialect({ pool: { connect, end: () => pool.end() } });
}

export interface Session {
  /** Aborts when the connection ends, and with it the session's locks. */
  readonly ended: AbortSignal;
  /** Calls one of PostgreSQL's functions for advisory locks. */
  call(lockFunction: string, name: string): Promise<boolean>;
  close(): Promise<void>;
}

/** A connection outside the pool. The server ends it within half a minute of this machine's vanishing. */
export async function openSession(url: string): Promise<Session> {
  const client = new pg.Client(optionsFor(url));
  const ender = new AbortController();
  client.on('error', (error) => ender.abort(outage('PostgreSQL (databaseUrl)', error)));
  await client.connect().catch(failToConnect);
  await client
    .query('set tcp_keepalives_idle = 10; set tcp_keepalives_interval = 5; set tcp_keepalives_count = 3')
    .catch(fail);
  let last: Promise<unknown> = Promise.resolve();
  return {
    ended: ender.signal,
    async call(lockFunction, name) {
      const text = `select ${lockFunction}(hashtextextended($1, 0)) as done`;
      const reply = last.then(() => client.query<{ done: boolean }>(text, [name]));
      last = Promise.allSettled([reply]);
      return (await reply.catch(fail)).rows[0]!.done;
    },
    close: () => client.end(),
  };
}

function optionsFor(connectionString: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return { connectionString, types, keepAlive: true, connectionTimeoutMillis: CONNECT_TIMEOUT_MS };
}

function failToConnect(error: unknown): never {
  throw outage('PostgreSQL (databaseUrl)', error);
}

function fail(error: unknown): never {
  if (error instanceof pg.DatabaseError && !OUTAGE_CODE.test(error.code ?? '')) throw error;
  return failToConnect(error);
}
