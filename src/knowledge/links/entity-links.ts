/**
 * Links each mined individual to the stated entity of the same name and type, where there is just one.
 * The links are `owl:sameAs` triples in a graph per site. Queries see them, and the reasoner does not act on them.
 */
import type { Evidence } from '../../rdf/packed-graph.js';
import { packGraph } from '../../rdf/packed-graph.js';
import { isSiteTerm } from '../../rdf/site-terms.js';
import type { Iri } from '../../rdf/term.js';
import { iri, valueOf } from '../../rdf/term.js';
import { owl } from '../../rdf/vocabulary.js';
import type { ChangeLog } from '../../store/change-log.js';
import type { Database } from '../../store/database.js';
import type { Ontologies } from '../ontologies.js';
import type { DescribedEntity } from './described-entities.js';
import { DescribedEntities } from './described-entities.js';
import { EntityMatcher } from './entity-matcher.js';

interface SiteLinks {
  readonly providerId: string;
  readonly url: string;
  readonly evidence: Evidence[];
}

const EXTRACTOR = 'links';
/** Two things may share both a name and a type. */
const LINK_CONFIDENCE = 0.8;

export class EntityLinks {
  readonly #entities: DescribedEntities;
  #lastUpdate: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: { database: Database; log: ChangeLog; ontologies: Ontologies }) {
    this.#entities = new DescribedEntities(parts.database);
  }

  /**
   * Brings all graphs of links up to date, since one provider's change can make or break another's links.
   * Call it when a crawl ends and when a provider is deleted.
   */
  update(_providerId?: string): Promise<void> {
    const update = (): Promise<void> => this.#update();
    const next = this.#lastUpdate.then(update, update);
    this.#lastUpdate = next;
    return next;
  }

  async #update(): Promise<void> {
    const ontologies = await this.parts.ontologies.outlines();
    await this.#entities.refresh();
    const mined = this.#entities.inLayer('mined', ontologies);
    const matcher = new EntityMatcher(mined.length > 0 ? this.#entities.inLayer('stated', ontologies) : []);

    const stored = await this.parts.database
      .selectFrom('graphs')
      .select(['providerId', 'url', 'digest'])
      .where('scope', '=', 'links')
      .where('extractor', '=', EXTRACTOR)
      .execute();
    const keyOf = ({ providerId, url }: Omit<SiteLinks, 'evidence'>): string => `${providerId} ${url}`;
    const digests = new Map(stored.map((graph) => [keyOf(graph), graph.digest]));
    const sites = new Map<string, SiteLinks>(
      stored.map(({ providerId, url }) => [keyOf({ providerId, url }), { providerId, url, evidence: [] }]),
    );
    for (const entity of mined) {
      const target = targetOf(entity, matcher);
      const source = valueOf(entity.graph.source);
      if (!target || !isSiteTerm(entity.id, source)) continue;
      const site = { providerId: entity.graph.providerId, url: new URL(source).origin, evidence: [] };
      if (!sites.has(keyOf(site))) sites.set(keyOf(site), site);
      sites
        .get(keyOf(site))!
        .evidence.push({ triple: [entity.id, owl('sameAs'), target], confidence: LINK_CONFIDENCE });
    }
    for (const [key, site] of sites) await this.#store(site, digests.get(key));
  }

  async #store({ providerId, url, evidence }: SiteLinks, storedDigest: string | undefined): Promise<void> {
    evidence.sort((one, other) => (one.triple[0] < other.triple[0] ? -1 : 1));
    const packed = packGraph(
      evidence.map(({ triple }) => triple),
      evidence,
    );
    if (packed.digest === storedDigest) return;
    await this.parts.log.commit(async (commit) => {
      const provider = await commit.transaction
        .selectFrom('providers')
        .select('id')
        .where('id', '=', providerId)
        .executeTakeFirst();
      if (provider)
        await commit.putGraph(
          { providerId, scope: 'links', url, extractor: EXTRACTOR, source: iri(url), layer: 'mined' },
          packed,
        );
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
