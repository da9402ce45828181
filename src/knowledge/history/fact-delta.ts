/**
 * The facts that a provider's graphs have gained and lost, by the change log. Both versions of each graph pass through
 * today's identity and corrections, so that neither a new representative nor a new correction makes a difference.
 */

import type { SelectQueryBuilder } from 'kysely';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { fromLine, toLine } from '../../rdf/lines.js';
import { tryUnpackLines } from '../../rdf/packed-graph.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isIri } from '../../rdf/term.js';
import type { GraphChange } from '../../store/change-log.js';
import { netOf } from '../../store/crawl-changes.js';
import type { Database } from '../../store/database.js';
import type { Tables } from '../../store/tables.js';
import { canonicalTerm } from '../canonical-literal.js';
import type { Intake } from '../follower/intake.js';
import { keepsValue } from '../identity/kept-values.js';
import { showsThings, sightingsIn } from '../identity/sightings.js';
import type { Fact, Origin, ProviderFacts } from './provider-facts.js';
import { bestOf, originOf, UNWATCHED_EXTRACTORS } from './provider-facts.js';

/** The origin of each graph that has gained or lost a triple. */
interface Movement {
  readonly triple: Triple;
  readonly gained: Origin[];
  readonly lost: Origin[];
  /** The pages of those graphs. */
  readonly urls: Set<string>;
}

/** One graph's entries in the log, the oldest first. */
type Entries = readonly GraphChange[];

export function loggedChanges(
  database: Database,
  providerId: string,
  afterNumber: number,
): SelectQueryBuilder<Tables, 'graphChanges', GraphChange> {
  return database
    .selectFrom('graphChanges')
    .selectAll()
    .where('providerId', '=', providerId)
    .where('commitNumber', '>', afterNumber)
    .where('extractor', 'not in', UNWATCHED_EXTRACTORS);
}

export class FactDelta {
  /** The subjects of the removed triples, as SQL had them, and what stands for each now. */
  readonly formerSubjects = new Map<Iri, Iri>();
  /** By subject, then by the whole triple. */
  readonly #movements = new Map<Term, Map<string, Movement>>();
  /** How the provider wrote the IRIs that a representative has replaced. */
  readonly #written = new Map<Iri, Iri>();

  constructor(
    private readonly providerId: string,
    changes: readonly GraphChange[],
    private readonly intake: Intake,
  ) {
    const byGraph = new Map<Iri, GraphChange[]>();
    const sorted = changes.toSorted((a, b) => a.commitNumber - b.commitNumber || a.position - b.position);
    for (const change of sorted) getOrInsert(byGraph, change.graph, () => []).push(change);
    const graphs = [...byGraph.values()].filter((entries) => entries.every(isWhole));
    const successors = this.#successorsIn(graphs);
    for (const entries of graphs) this.#compare(entries, successors);
  }

  subjects(): Iterable<Term> {
    return this.#movements.keys();
  }

  /** The facts about a subject as they were. */
  before(subject: Term, now: ProviderFacts): Fact[] {
    const movements = new Map(this.#movements.get(subject));
    const facts: Fact[] = [];
    const add = (triple: Triple, origins: readonly Origin[]): void => {
      const origin = bestOf(origins);
      if (origin) facts.push({ triple, origin });
    };
    for (const [triple, origins] of now.about(subject)) {
      const line = toLine(triple);
      const { gained = [], lost = [] } = movements.get(line) ?? {};
      movements.delete(line);
      add(triple, [...without(origins, gained), ...lost]);
    }
    for (const { triple, lost } of movements.values()) add(triple, lost);
    return facts;
  }

  /** By property, the pages that have gained or lost a fact about a subject. */
  pagesOf(subject: Term): Map<Iri, Set<string>> {
    const pages = new Map<Iri, Set<string>>();
    for (const { triple, urls } of this.#movements.get(subject)?.values() ?? []) {
      for (const url of urls) getOrInsert(pages, triple[1], () => new Set()).add(url);
    }
    return pages;
  }

  /** The provider's own IRI for a thing. Another provider's must not outlive that provider here. */
  ownIriOf(thing: Iri): Iri {
    const own = this.intake.identity.mentionOf(thing, this.providerId);
    return own?.representative ?? this.#written.get(thing) ?? thing;
  }

  #successorsIn(graphs: readonly Entries[]): Map<Iri, Iri> {
    const { identity, kinds } = this.intake;
    const earlier = new Map<Iri, Set<string>>();
    const arrived = new Set<Iri>();
    for (const entries of graphs) {
      if (!showsThings(entries[0]!)) continue;
      const { kept, added, removed } = this.#partsOf(entries);
      for (const [thing, evidence] of sightingsIn([...kept, ...removed], entries[0]!, kinds)) {
        getOrInsert(earlier, thing, () => new Set()).add(evidence);
      }
      for (const [subject] of added) arrived.add(subject as Iri);
    }
    return identity.successorsOf(this.providerId, earlier, arrived);
  }

  #compare(entries: Entries, successors: ReadonlyMap<Term, Iri>): void {
    const { kept, added, removed } = this.#partsOf(entries);
    const [first, last] = [entries[0]!, entries.at(-1)!];
    const renamed = removed.map(([subject, predicate, object]): Triple => [
      successors.get(subject) ?? subject,
      predicate,
      keepsValue(predicate) ? object : (successors.get(object) ?? object),
    ]);
    for (const [subject] of removed) {
      this.formerSubjects.set(subject as Iri, successors.get(subject) ?? (subject as Iri));
    }
    for (const [, , object] of [...added, ...renamed]) {
      const representative = isIri(object) && this.intake.identity.representativeIn(this.providerId, object);
      if (representative && representative !== object) this.#written.set(representative, object);
    }

    const before = this.#entered(first, [...kept, ...(showsThings(first) ? renamed : removed)]);
    const after = this.#entered(last, [...kept, ...added]);
    for (const [line, triple] of before) {
      if (!after.delete(line)) this.#movementOf(line, triple, first).lost.push(originOf(first)!);
    }
    for (const [line, triple] of after) this.#movementOf(line, triple, last).gained.push(originOf(last)!);
  }

  #partsOf(entries: Entries): Record<'kept' | 'added' | 'removed', Triple[]> {
    const net = netOf(entries);
    const added = new Set(net.added);
    const kept = this.intake.storedAt(entries[0]!.graph).filter((triple) => !added.has(toLine(triple)));
    return { kept, added: net.added.map(fromLine), removed: net.removed.map(fromLine) };
  }

  /** The triples as the merged graph would have them, by their lines. */
  #entered(info: GraphChange, stored: readonly Triple[]): Map<string, Triple> {
    const triples = (this.intake.transform(info, stored) ?? stored).map(
      ([subject, predicate, object]): Triple => [subject, predicate, canonicalTerm(object)],
    );
    return new Map(triples.map((triple) => [toLine(triple), triple]));
  }

  #movementOf(line: string, triple: Triple, { url }: GraphChange): Movement {
    const ofSubject = getOrInsert(this.#movements, triple[0], () => new Map<string, Movement>());
    const movement = getOrInsert(ofSubject, line, () => ({
      triple,
      gained: [],
      lost: [],
      urls: new Set<string>(),
    }));
    movement.urls.add(url);
    return movement;
  }
}

/** What a damaged graph held is not known, so its mending is taken for no change. */
function isWhole({ added, removed, removedCount }: GraphChange): boolean {
  return (removed ? !!tryUnpackLines(removed) : removedCount === 0) && (!added || !!tryUnpackLines(added));
}

/** Takes each out as often as it is given. */
function without(origins: readonly Origin[], taken: readonly Origin[]): Origin[] {
  const counts = new Map<Origin, number>();
  for (const origin of origins) counts.set(origin, (counts.get(origin) ?? 0) + 1);
  for (const origin of taken) counts.set(origin, (counts.get(origin) ?? 0) - 1);
  return [...counts].filter(([, count]) => count > 0).map(([origin]) => origin);
}
