/** Builds the parts in the order of their needs. Each declares which of the earlier ones it takes. */
import type { Logger } from 'pino';
import { destination, pino } from 'pino';
import { Registry } from 'prom-client';
import { Crawler } from '../crawl/crawler.js';
import { Fetcher } from '../crawl/fetcher.js';
import { Webhook } from '../crawl/webhook.js';
import { ExtractionPool } from '../extract/pool.js';
import { Knowledge } from '../knowledge/knowledge.js';
import { EntityLinks } from '../knowledge/links/entity-links.js';
import { Ontologies } from '../knowledge/ontologies.js';
import { Sparql } from '../query/sparql.js';
import type { Settings } from '../settings/settings.js';
import { ChangeLog } from '../store/change-log.js';
import type { Database } from '../store/database.js';
import { Documents } from '../store/documents.js';

export interface Parts {
  readonly settings: Settings;
  readonly logger: Logger;
  readonly metrics: Registry;
  readonly database: Database;
  readonly log: ChangeLog;
  readonly documents: Documents;
  readonly fetcher: Fetcher;
  readonly webhook: Webhook;
  readonly extraction: ExtractionPool;
  readonly knowledge: Knowledge;
  readonly ontologies: Ontologies;
  readonly links: EntityLinks;
  readonly crawler: Crawler;
  readonly sparql: Sparql;
}

const STANDARD_ERROR = 2;

/** Building is cheap: a part starts its threads and processes when it is first needed. */
export function buildParts(settings: Settings, database: Database): Parts {
  const logger = pino({ level: settings.logLevel }, destination({ fd: STANDARD_ERROR, sync: true }));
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
    links: new EntityLinks(withKnowledge),
  };
  return { ...services, crawler: new Crawler(services), sparql: new Sparql(services) };
}

export async function closeParts(parts: Parts): Promise<void> {
  await parts.crawler.close();
  parts.fetcher.close();
  await Promise.all([parts.extraction.close(), parts.sparql.close()]);
  await parts.knowledge.close();
  await parts.database.destroy();
}
