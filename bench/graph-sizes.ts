import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

/** Prints what each extractor has stored for a provider, by the page. */
export function printGraphSizes(data: string, providerId: string, pages: number): void {
  const database = new Sqlite(join(data, 'ontoloom.sqlite'), { readonly: true });
  const sizes = database.prepare(`
    select extractor,
      round(1.0 * sum(size) / :pages, 1) as "triples a page",
      sum(length(triples) + ifnull(length(evidence), 0)) / cast(:pages as integer) as "stored bytes a page"
    from graphs where provider_id = :providerId group by extractor`);
  console.table(sizes.all({ providerId, pages }));
  database.close();
}
