/** Keeps a graph for each site with the annotations of its tables: the entities in their cells, and known terms for their own. */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { packGraph } from '../../rdf/packed-graph.js';
import { SiteTerms } from '../../rdf/site-terms.js';
import type { Triple } from '../../rdf/term.js';
import { iri, valueOf } from '../../rdf/term.js';
import type { ChangeLog } from '../../store/change-log.js';
import type { Database } from '../../store/database.js';
import { GRID_EXTRACTORS } from '../../store/search/grid-index.js';
import type { Knowledge } from '../knowledge.js';
import type { Ontologies } from '../ontologies.js';
import { readProvider } from './described-entities.js';
import { EntityMatcher } from './entity-matcher.js';
import { TableAnnotator } from './table-annotator.js';

interface SiteLinks {
  readonly terms: SiteTerms;
  /** By their text, which sorts them. */
  readonly links: Map<string, Triple>;
}

const EXTRACTOR = 'links';
/** Two things may share both a name and a type. */
const LINK_CONFIDENCE = 0.8;

export class TableLinks {
  /** The log's number when each provider's annotations were last made. */
  readonly #madeAt = new Map<string, number>();
  #lastUpdate: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly parts: {
      database: Database;
      log: ChangeLog;
      knowledge: Knowledge;
      ontologies: Ontologies;
    },
  ) {}

  /** Brings one provider's annotations up to date, or everybody's. They depend on no other provider's pages. */
  update(providerId?: string): Promise<void> {
    const update = async (): Promise<void> => {
      const providers = providerId
        ? [{ id: providerId }]
        : await this.parts.database.selectFrom('providers').select('id').execute();
      for (const { id } of providers) await this.#update(id);
    };
    const next = this.#lastUpdate.then(update, update);
    this.#lastUpdate = next;
    return next;
  }

  async #update(providerId: string): Promise<void> {
    const { database, log } = this.parts;
    const head = await log.head();
    if (!(await this.#isOutdated(providerId))) return;
    const graphs = database.selectFrom('graphs').where('providerId', '=', providerId);
    const hasTables = await graphs
      .select('graph')
      .where('extractor', 'in', GRID_EXTRACTORS)
      .limit(1)
      .executeTakeFirst();
    const sites = hasTables ? await this.#annotate(providerId) : new Map<string, SiteLinks>();
    const stored = await graphs
      .select('url')
      .where('scope', '=', 'links')
      .where('extractor', '=', EXTRACTOR)
      .execute();
    for (const { url } of stored) {
      getOrInsert(sites, url, () => ({ terms: new SiteTerms(url), links: new Map() }));
    }
    for (const [url, site] of sites) await this.#store(providerId, url, site);
    this.#madeAt.set(providerId, head);
  }

  async #isOutdated(providerId: string): Promise<boolean> {
    const { database } = this.parts;
    const madeAt = this.#madeAt.get(providerId);
    if (madeAt === undefined) return true;
    const commits = database.selectFrom('commits').select('number').limit(1);
    const changes = database
      .selectFrom('graphChanges')
      .select('commitNumber')
      .where('commitNumber', '>', madeAt)
      .where('providerId', '=', providerId)
      .where('scope', '!=', 'links')
      .limit(1);
    const documents = commits
      .where('number', '>', madeAt)
      .where('documentKind', 'in', ['ontology', 'corrections']);
    const isPruned = !(await commits.where('number', '=', madeAt).executeTakeFirst());
    return isPruned || Boolean((await changes.executeTakeFirst()) ?? (await documents.executeTakeFirst()));
  }

  async #annotate(providerId: string): Promise<Map<string, SiteLinks>> {
    const ontologies = await this.parts.ontologies.outlines();
    const statements = this.parts.knowledge.export({ providerId, shape: 'quads' });
    const { entities, tables } = await readProvider(statements, ontologies);
    const annotator = new TableAnnotator({
      entities,
      matcher: new EntityMatcher(entities.values()),
      ontologies,
    });
    const sites = new Map<string, SiteLinks>();
    for (const { source, table } of tables) {
      const url = new URL(valueOf(source)).origin;
      const { terms, links } = getOrInsert(sites, url, () => ({
        terms: new SiteTerms(url),
        links: new Map(),
      }));
      for (const link of annotator.annotate(table, terms)) links.set(link.join(' '), link);
      await yieldToOthers();
    }
    return sites;
  }

  async #store(providerId: string, url: string, { terms, links }: SiteLinks): Promise<void> {
    const evidence = [...links.keys()]
      .sort()
      .map((key) => ({ triple: links.get(key)!, confidence: LINK_CONFIDENCE }));
    const packed = packGraph([...terms.declarations, ...links.values()], evidence);
    await this.parts.log.commit(async (commit) => {
      const provider = await commit.transaction
        .selectFrom('providers')
        .select('id')
        .where('id', '=', providerId)
        .executeTakeFirst();
      if (!provider) return;
      await commit.putGraph(
        { providerId, scope: 'links', url, extractor: EXTRACTOR, source: iri(url), layer: 'mined' },
        packed,
      );
    });
  }
}
