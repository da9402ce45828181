/** The links and classes of entities. Inferences are left out: they would show each link under several names. */
import type { Iri } from '../../rdf/term.js';
import { owl, PREFIXES, schema } from '../../rdf/vocabulary.js';
import type { QueryOptions, Sparql } from '../sparql.js';
import type { Step } from './steps.js';

export interface Link extends Step {
  readonly from: Iri;
  readonly to: Iri;
}

/** A hub has more links than anyone will read paths through. */
export const MAX_LINKS = 50_000;
/** So that a query stays well within its greatest length. */
const ENTITIES_PER_QUERY = 2000;

/** These tie a thing to its classes and sources, and not to other things. */
const UNRELATING = [PREFIXES.rdf, PREFIXES.rdfs, PREFIXES.owl, PREFIXES.prov, PREFIXES.ol];

export class Neighbours {
  readonly #options: QueryOptions;

  constructor(
    private readonly sparql: Sparql,
    options: QueryOptions,
  ) {
    this.#options = { ...options, layers: ['stated', 'mined'] };
  }

  /** In both directions, and at most `MAX_LINKS`. */
  async linksOf(entities: readonly Iri[]): Promise<Link[]> {
    const links: Link[] = [];
    for (const values of valuesOf(entities)) {
      const { rows } = await this.sparql.select(
        `SELECT ?from ?property ?to ?isInverse {
           { VALUES ?from { ${values} } ?from ?property ?to }
           UNION { VALUES ?from { ${values} } ?to ?property ?from BIND(true AS ?isInverse) }
           FILTER(isIRI(?to) && ${UNRELATING.map((base) => `!STRSTARTS(STR(?property), "${base}")`).join(' && ')})
         } LIMIT ${MAX_LINKS - links.length}`,
        this.#options,
      );
      for (const { from, property, to, isInverse } of rows)
        links.push({ from, property, to, isInverse: isInverse !== undefined } as Link);
      if (links.length === MAX_LINKS) break;
    }
    return links;
  }

  /** One class for each entity that has any. Of two, the broader lets more paths count as one kind. */
  async typesOf(entities: readonly Iri[]): Promise<Map<Iri, Iri>> {
    const candidates = new Map<Iri, Iri[]>();
    const counts = new Map<Iri, number>();
    for (const values of valuesOf([...new Set(entities)])) {
      const { rows } = await this.sparql.select(
        `SELECT ?entity ?type {
           VALUES ?entity { ${values} } ?entity a ?type FILTER(isIRI(?type) && ?type != ${owl('NamedIndividual')})
         }`,
        this.#options,
      );
      for (const { entity, type } of rows as { entity: Iri; type: Iri }[]) {
        candidates.set(entity, [...(candidates.get(entity) ?? []), type]);
        counts.set(type, (counts.get(type) ?? 0) + 1);
      }
    }
    const rank = (type: Iri): number => (isKindOfPage(type) ? 0 : counts.get(type)!);
    const best = (types: Iri[]): Iri => types.sort().sort((one, other) => rank(other) - rank(one))[0]!;
    return new Map(Array.from(candidates, ([entity, types]) => [entity, best(types)]));
  }
}

/** A page that stands for a person is shown as the person. */
export function isKindOfPage(type: Iri): boolean {
  return type === schema('WebPage') || type.includes('/class/page-types--');
}

function* valuesOf(entities: readonly Iri[]): Generator<string> {
  for (let start = 0; start < entities.length; start += ENTITIES_PER_QUERY)
    yield entities.slice(start, start + ENTITIES_PER_QUERY).join(' ');
}
