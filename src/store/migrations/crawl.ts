import type { Kysely } from 'kysely';

export interface CrawlTables {}

export async function up(_database: Kysely<CrawlTables>): Promise<void> {}
