import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from 'kysely';
import { sql } from 'kysely';
import { bytesType } from '../dialect.js';

export interface CrawlTables {
  crawls: {
    id: string;
    providerId: string;
    /** A `refresh` fetches nothing: it works on the kept bodies. */
    trigger: 'registration' | 'schedule' | 'request' | 'refresh';
    status: 'queued' | 'running' | 'done' | 'partial' | 'failed';
    step: 'index' | 'pages' | 'removal' | 'extraction' | 'files' | 'sites' | 'links';
    /** Raised when the crawl is sent back to an earlier step, so that the step under way cannot undo that. */
    revision: number;
    /** `partial` when a part of the index could not be read; `links` when pages are found by following them. Null again once the removal rule has used it. */
    listing: 'whole' | 'partial' | 'links' | 'partial-links' | null;
    createdAt: string;
    endedAt: string | null;
    error: string | null;
    /** JSON, as are all diagnostics. */
    diagnostics: string;
    /** JSON, written at the end. Until then the figures are counted from the pages. */
    tally: string | null;
  };
  pages: {
    providerId: string;
    /** As the index lists it. */
    url: string;
    origin: string;
    /** A hash of the URL: the order of fetching, and of choosing a site's sample. */
    rank: string;
    /** The crawls that last listed it and last dealt with it. */
    listedIn: string;
    visitedIn: string | null;
    /** Links from the start page, where pages are discovered. */
    depth: number;
    /** The index's `lastmod` now, and at the last successful fetch. */
    lastmod: string | null;
    fetchedLastmod: string | null;
    fetchedAt: string | null;
    checkedAt: string | null;
    outcome: 'waiting' | 'added' | 'changed' | 'unchanged' | 'skipped' | 'gone' | 'unlisted' | 'failed';
    httpStatus: number | null;
    fetchDiagnostics: string;
    /** Why its facts are to go. They stay until the crawl's removal step. */
    emptied: 'unlisted' | 'gone' | 'excluded' | 'shrunk' | 'replaced' | null;
    emptiedAt: string | null;
    hold: 'held' | 'released' | null;
    /** A digest of the profile and models with which the kept body was extracted. */
    extractedWith: string | null;
    /** The final URL, where another listed URL leads there too and holds the graphs. */
    aliasOf: string | null;
    /** An extractor kept its earlier facts, so the next crawl tries again. */
    incomplete: number;
    noindex: number;
    title: string;
    factCount: number;
    statedFactCount: number;
    textLength: number;
    summaryDigest: string | null;
    extractionDiagnostics: string;
  };
  pageBodies: {
    providerId: string;
    url: string;
    /** The facts come from the `kept` body. A `staged` one waits for its site's model or the removal step. */
    state: 'kept' | 'staged';
    fetchedIn: string;
    finalUrl: string;
    /** The origin of the final URL. */
    site: string;
    rank: string;
    contentType: string | null;
    etag: string | null;
    lastModified: string | null;
    digest: string;
    body: Uint8Array;
  };
  /** What extraction gave besides graphs. */
  pageReadings: { providerId: string; url: string; summaries: Uint8Array | null; reading: Uint8Array };
  sites: {
    providerId: string;
    origin: string;
    /** JSON, and a digest of the sample and profile that it was learned from. */
    models: string;
    learnedFrom: string | null;
    /** The same for the crawl under way, whose sample may yet prove to be an outage. */
    draftModels: string | null;
    draftLearnedFrom: string | null;
    /** A digest of all that the last site pass read. */
    passedWith: string | null;
    learningDiagnostics: string;
    passDiagnostics: string;
  };
}

type Table = CreateTableBuilder<string, string>;

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** A name that ends in `?` may be null. */
function columns(type: 'text' | 'integer' | 'blob' | 'bytea', ...names: string[]): (table: Table) => Table {
  const add = (table: Table, name: string): Table =>
    name.endsWith('?') ? table.addColumn(name.slice(0, -1), type) : table.addColumn(name, type, required);
  return (table) => names.reduce(add, table);
}

export async function up(database: Kysely<CrawlTables>): Promise<void> {
  const { schema } = database;
  const bytes = bytesType(database);
  const ofProvider = (name: string): Table =>
    schema
      .createTable(name)
      .addColumn('providerId', 'text', (column) =>
        column.notNull().references('providers.id').onDelete('cascade'),
      );
  const ofPage = (name: string): Table =>
    schema
      .createTable(name)
      .$call(columns('text', 'providerId', 'url'))
      .addForeignKeyConstraint(`${name}Page`, ['providerId', 'url'], 'pages', ['providerId', 'url'], (key) =>
        key.onDelete('cascade'),
      );

  await ofProvider('crawls')
    .$call(columns('text', 'id', 'trigger', 'status', 'step', 'listing?', 'createdAt', 'endedAt?'))
    .$call(columns('text', 'error?', 'diagnostics', 'tally?'))
    .$call(columns('integer', 'revision'))
    .addPrimaryKeyConstraint('crawlsKey', ['id'])
    .execute();
  await schema.createIndex('crawlsByProvider').on('crawls').columns(['providerId', 'createdAt']).execute();
  await schema
    .createIndex('oneCrawlAtATime')
    .unique()
    .on('crawls')
    .column('providerId')
    .where(sql.ref('endedAt'), 'is', null)
    .execute();

  await ofProvider('pages')
    .$call(columns('text', 'url', 'origin', 'rank', 'listedIn', 'visitedIn?', 'lastmod?', 'fetchedLastmod?'))
    .$call(columns('text', 'fetchedAt?', 'checkedAt?', 'outcome', 'emptied?', 'emptiedAt?', 'hold?'))
    .$call(columns('integer', 'depth', 'httpStatus?', 'incomplete', 'noindex'))
    .$call(columns('integer', 'factCount', 'statedFactCount', 'textLength'))
    .$call(columns('text', 'extractedWith?', 'aliasOf?', 'summaryDigest?', 'title'))
    .$call(columns('text', 'fetchDiagnostics', 'extractionDiagnostics'))
    .addPrimaryKeyConstraint('pagesKey', ['providerId', 'url'])
    .execute();
  await schema.createIndex('pagesByRank').on('pages').columns(['providerId', 'origin', 'rank']).execute();

  await ofPage('pageBodies')
    .$call(columns('text', 'state', 'fetchedIn', 'finalUrl', 'site', 'rank', 'digest'))
    .$call(columns('text', 'contentType?', 'etag?', 'lastModified?'))
    .$call(columns(bytes, 'body'))
    .addPrimaryKeyConstraint('pageBodiesKey', ['providerId', 'url', 'state'])
    .execute();
  await schema
    .createIndex('pageBodiesBySite')
    .on('pageBodies')
    .columns(['providerId', 'state', 'site', 'rank'])
    .execute();

  await ofPage('pageReadings')
    .$call(columns(bytes, 'summaries?', 'reading'))
    .addPrimaryKeyConstraint('pageReadingsKey', ['providerId', 'url'])
    .execute();

  await ofProvider('sites')
    .$call(columns('text', 'origin', 'models', 'learnedFrom?', 'draftModels?', 'draftLearnedFrom?'))
    .$call(columns('text', 'passedWith?', 'learningDiagnostics', 'passDiagnostics'))
    .addPrimaryKeyConstraint('sitesKey', ['providerId', 'origin'])
    .execute();
}
