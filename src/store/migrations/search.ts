import type { Kysely } from 'kysely';

export interface SearchTables {}

export async function up(_database: Kysely<SearchTables>): Promise<void> {}
