/** What identity has found, and decisions on it. Each method takes a provider's id, or none for the operator. */

import type { MadeCorrection } from '../api/corrections.js';
import type { Aliases, Doubts } from '../api/identity.js';
import { Decision, PageChoice } from '../api/identity.js';
import { validate } from '../api/validate.js';
import type { Corrections } from '../knowledge/corrections/corrections.js';
import type { Knowledge } from '../knowledge/knowledge.js';
import { Problem } from '../problems/problem.js';
import { labelsOf } from '../query/search/labels.js';
import type { Sparql } from '../query/sparql.js';
import { requireIri } from '../rdf/read-iri.js';
import type { Iri } from '../rdf/term.js';
import { valueOf } from '../rdf/term.js';
import type { Database } from '../store/database.js';
import { requireProvider } from '../store/providers.js';

export interface PageOptions {
  readonly offset?: number;
  readonly limit?: number;
}

export class Entities {
  constructor(
    private readonly parts: {
      database: Database;
      knowledge: Knowledge;
      sparql: Sparql;
      corrections: Corrections;
    },
  ) {}

  /** The other IRIs of an entity, each with the reason why it is the same. */
  async aliases(iri: string, page: PageOptions = {}): Promise<Aliases> {
    const { knowledge, sparql } = this.parts;
    const { offset, limit } = validate(PageChoice, page, 'The page');
    const { representative, total, items } = await knowledge.identity(
      'aliasesOf',
      requireIri(iri),
      offset,
      limit,
    );
    if (!(await sparql.ask(`ASK { { ${representative} ?p ?o } UNION { ?s ?p ${representative} } }`))) {
      throw new Problem(
        'not-found',
        `Nothing is known of ${requireIri(iri)}. Search for its name to find its IRI.`,
      );
    }
    const named = await this.#namer([representative]);
    return {
      entity: named(representative),
      total,
      items: items.map((alias) => ({ ...alias, iri: valueOf(alias.iri) })),
    };
  }

  /** The pairs that may be one thing, and are kept apart until somebody decides. */
  async doubts({ providerId, ...page }: PageOptions & { providerId?: string } = {}): Promise<Doubts> {
    const { offset, limit } = validate(PageChoice, page, 'The page');
    if (providerId !== undefined) await requireProvider(this.parts.database, providerId);
    const { total, items } = await this.parts.knowledge.identity('doubts', providerId, offset, limit);
    const named = await this.#namer(items.flatMap(({ one, other }) => [one, other]));
    return {
      total,
      items: items.map(({ one, other, providerIds, ...reason }) => ({
        one: { ...named(one), providerId: providerIds[0] },
        other: { ...named(other), providerId: providerIds[1] },
        ...reason,
      })),
    };
  }

  /** A decision is a correction, and is listed and undone as one. */
  async decide(decision: Decision, providerId?: string): Promise<MadeCorrection> {
    const { verdict, one, other } = validate(Decision, decision, 'The decision');
    const [made] = await this.parts.corrections.add({ kind: verdict, term: one, other }, providerId);
    return made!;
  }

  async #namer(iris: readonly Iri[]): Promise<(iri: Iri) => Aliases['entity']> {
    const labels = await labelsOf(this.parts.sparql, iris);
    return (iri) => ({ iri: valueOf(iri), label: labels.get(iri) ?? valueOf(iri) });
  }
}
