/**
 * Links each mined individual to the stated entity of the same name and type, where there is just one.
 * The links are `owl:sameAs` triples in a graph per site. Queries see them, and the reasoner does not act on them.
 * The annotations of the site's tables go into the same graph.
 */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { getOrInsert } from '../../get-or-insert.js';
import { packGraph } from '../../rdf/packed-graph.js';
import { isSiteTerm, SiteTerms } from '../../rdf/site-terms.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { iri, valueOf } from '../../rdf/term.js';
import { owl } from '../../rdf/vocabulary.js';
import type { ChangeLog } from '../../store/change-log.js';
import type { Database } from '../../store/database.js';
import type { Knowledge } from '../knowledge.js';
import type { Ontologies } from '../ontologies.js';
import type { DescribedEntity } from './described-entities.js';
import { DescribedEntities } from './described-entities.js';
import { EntityMatcher } from './entity-matcher.js';
import { Namesakes } from './namesakes.js';
import { TableAnnotator } from './table-annotator.js';

interface SiteLinks {
  readonly providerId: string;
  readonly url: string;
  readonly terms: SiteTerms;
  /** By their text, which sorts them. */
  readonly links: Map<string, Triple>;
}

const EXTRACTOR = 'links';
/** Two things may share both a name and a type. */
const LINK_CONFIDENCE = 0.8;

export class EntityLinks {
  readonly #entities: DescribedEntities;
  #lastUpdate: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly parts: {
      database: Database;
      log: ChangeLog;
      knowledge: Knowledge;
      ontologies: Ontologies;
    },
  ) {
    this.#entities = new DescribedEntities(parts);
  }

  /**
   * Brings all graphs of links up to date, since one provider's change can make or break another's links.
   * Call it when a crawl ends, when a provider is deleted, and when corrections change.
   */
  update(): Promise<void> {
    const update = (): Promise<void> => this.#update();
    const next = this.#lastUpdate.then(update, update);
    this.#lastUpdate = next;
    return next;
  }

  async #update(): Promise<void> {
    const ontologies = await this.parts.ontologies.outlines();
    await this.#entities.refresh();
    const mined = this.#entities.inLayer('mined', ontologies);
    const graphsWithTables = this.#entities.withTables();
    const stated =
      mined.length + graphsWithTables.length > 0 ? this.#entities.inLayer('stated', ontologies) : [];
    const matcher = new EntityMatcher(stated);

    const sites = new Map<string, SiteLinks>();
    const siteOf = (providerId: string, address: string): SiteLinks => {
      const url = new URL(address).origin;
      const fresh = (): SiteLinks => ({ providerId, url, terms: new SiteTerms(url), links: new Map() });
      return getOrInsert(sites, `${providerId} ${url}`, fresh);
    };
    const add = ({ links }: SiteLinks, link: Triple): unknown => links.set(link.join(' '), link);

    for (const entity of mined) {
      const target = targetOf(entity, matcher);
      const source = valueOf(entity.graph.source);
      if (target && isSiteTerm(entity.id, source)) {
        add(siteOf(entity.graph.providerId, source), [entity.id, owl('sameAs'), target]);
      }
    }
    const annotator = new TableAnnotator({
      entities: new Map(stated.map((entity) => [entity.id, entity])),
      individuals: this.#entities.statedIndividuals(),
      matcher,
      ontologies,
      factsOf: (entity) => this.#entities.factsOf(entity),
    });
    const namesakes = new Namesakes<SiteLinks>(this.#entities.minedLabels(), mined);
    for (const { providerId, source, tables } of graphsWithTables) {
      const site = siteOf(providerId, valueOf(source));
      for (const table of tables) namesakes.add(table, site);
      for (const table of tables) {
        for (const link of await annotator.annotate(table, site.terms)) add(site, link);
      }
      await yieldToOthers();
    }

    for (const [site, link] of namesakes.links()) add(site, link);

    const stored = await this.parts.database
      .selectFrom('graphs')
      .select(['providerId', 'url', 'digest'])
      .where('scope', '=', 'links')
      .where('extractor', '=', EXTRACTOR)
      .execute();
    const digests = new Map(stored.map(({ providerId, url, digest }) => [siteOf(providerId, url), digest]));
    for (const site of sites.values()) {
      if (site.links.size > 0 || digests.has(site)) await this.#store(site, digests.get(site));
    }
  }

  async #store(
    { providerId, url, terms, links }: SiteLinks,
    storedDigest: string | undefined,
  ): Promise<void> {
    const evidence = [...links.keys()]
      .sort()
      .map((key) => ({ triple: links.get(key)!, confidence: LINK_CONFIDENCE }));
    const packed = packGraph([...terms.declarations, ...links.values()], evidence);
    if (packed.digest === storedDigest) return;
    await this.parts.log.commit(async (commit) => {
      const provider = await commit.transaction
        .selectFrom('providers')
        .select('id')
        .where('id', '=', providerId)
        .executeTakeFirst();
      if (provider) {
        await commit.putGraph(
          { providerId, scope: 'links', url, extractor: EXTRACTOR, source: iri(url), layer: 'mined' },
          packed,
        );
      }
    });
  }
}

/** The longest label says most. A short form such as a surname could fit a stranger, so it is not tried. */
function targetOf({ labels, kinds }: DescribedEntity, matcher: EntityMatcher<Iri>): Iri | undefined {
  return matcher.match(
    labels.reduce((best, label) => (label.length > best.length ? label : best)),
    kinds,
  );
}
