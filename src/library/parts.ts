/** Builds the parts in the order of their needs. Each declares which of the earlier ones it takes. */

import type { Logger } from 'pino';
import { destination, pino } from 'pino';
import { Registry } from 'prom-client';
import { Crawler } from '../crawl/crawler.js';
import { Fetcher } from '../crawl/fetching/fetcher.js';
import { Webhook } from '../crawl/webhook.js';
import { ExtractionPool } from '../extract/workers/pool.js';
import { Knowledge } from '../knowledge/knowledge.js';
import { TableLinks } from '../knowledge/links/table-links.js';
import { Ontologies } from '../knowledge/ontologies.js';
import type { Mirror } from '../mirror/mirror.js';
import { searchForQuery } from '../query/search/in-queries.js';
import { Sparql } from '../query/sparql.js';
import type { Settings } from '../settings/settings.js';
import { ChangeLog } from '../store/change-log.js';
import type { Database } from '../store/database.js';
import { openDatabase } from '../store/database.js';
import { Documents } from '../store/documents.js';
import { Leases } from '../store/leases.js';
import { migrate } from '../store/migrate.js';
import { Mender } from './mender.js';
import type { QueueLink } from './queue.js';

export interface Parts {
  readonly settings: Settings;
  readonly logger: Logger;
  readonly metrics: Registry;
  readonly database: Database;
  readonly log: ChangeLog;
  readonly leases: Leases;
  readonly queueLink: QueueLink | undefined;
  readonly documents: Documents;
  readonly fetcher: Fetcher;
  readonly webhook: Webhook;
  readonly extraction: ExtractionPool;
  readonly knowledge: Knowledge;
  readonly ontologies: Ontologies;
  readonly links: TableLinks;
  readonly crawler: Crawler;
  readonly mender: Mender;
  readonly sparql: Sparql;
  readonly mirror?: Mirror;
}

const STANDARD_ERROR = 2;

/** Brings the database up to date. The code for a service is loaded only if a setting names the service. */
export async function openParts(settings: Settings, role: 'server' | 'worker' = 'server'): Promise<Parts> {
  const { logLevel, queueUrl, sparqlEndpoint } = settings;
  const logger = pino({ level: logLevel }, destination({ fd: STANDARD_ERROR, sync: true }));
  const database = await openDatabase(settings);
  try {
    await migrate(database);
    const queueLink = queueUrl ? await (await import('./queue.js')).linkToQueue(queueUrl, logger) : undefined;
    const parts = buildParts({ settings, logger, database, queueLink });
    const mirror = sparqlEndpoint ? new (await import('../mirror/mirror.js')).Mirror(parts) : undefined;
    const crawler = role === 'server' ? parts.crawler : undefined;
    return { ...parts, mirror, mender: new Mender({ ...parts, crawler }) };
  } catch (error) {
    await database.destroy();
    throw error;
  }
}

/** Building is cheap: a part starts its threads and processes when it is first needed. */
function buildParts({
  settings,
  logger,
  database,
  queueLink,
}: Pick<Parts, 'settings' | 'logger' | 'database' | 'queueLink'>): Omit<Parts, 'mender'> {
  const log = new ChangeLog(database);
  const documents = new Documents({ database, log, settings });
  const fetcher = new Fetcher(settings);
  const loadDocument = (url: string): ReturnType<Fetcher['loadDocument']> => fetcher.loadDocument(url);
  const basics = {
    settings,
    logger,
    metrics: new Registry(),
    database,
    log,
    leases: new Leases(settings),
    queueLink,
    documents,
    fetcher,
    loadDocument,
  };

  const knowledge = new Knowledge(basics);
  const withKnowledge = { ...basics, knowledge, ontologies: new Ontologies({ ...basics, knowledge }) };
  const services = {
    ...withKnowledge,
    webhook: new Webhook(basics),
    extraction: new ExtractionPool(basics),
    links: new TableLinks(withKnowledge),
  };
  const sparql: Sparql = new Sparql({
    ...services,
    search: (searches, options) => searchForQuery({ database, sparql }, searches, options),
  });
  return {
    ...services,
    crawler: new Crawler({ ...services, hosts: queueLink?.hosts }),
    sparql,
  };
}

export async function closeParts(parts: Parts): Promise<void> {
  await parts.mender.close();
  await Promise.all([parts.crawler.close(), parts.mirror?.close()]);
  parts.fetcher.close();
  await Promise.all([parts.extraction.close(), parts.sparql.close()]);
  await parts.knowledge.close();
  await Promise.all([parts.queueLink?.close(), parts.leases.close(), parts.database.destroy()]);
}
