/**
 * The equalities that the operator's axioms and rules have led to. Once two IRIs are rewritten to one, the reasoner no
 * longer sees why they were equal. So each is kept until something changes about a thing in its proof; the two are then
 * parted, for the reasoner to find them equal again or not.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { shortForm } from '../../rdf/short-form.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isIri } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import type { Equality as Reported } from '../../reason/reasoner.js';
import { Cluster, rootsOf } from './clusters.js';
import type { Equality } from './equalities.js';

interface Derived extends Equality {
  /** The things in its proof. */
  readonly things: readonly Iri[];
  readonly isGuess: boolean;
}

export interface Things {
  representativeOf(iri: Iri): Iri;
  isIndividual(iri: Iri): boolean;
  isStated(iri: Iri): boolean;
  /** False for a provider's own axiom, which could otherwise join the things of others. */
  isTrusted(triple: Triple): boolean;
}

const TYPE = rdf('type');

export class DerivedEqualities {
  /** What the reasoner holds true now. */
  readonly #reported = new Map<string, Reported>();
  readonly #kept = new Set<Derived>();
  /** Those found since the last change. */
  readonly #fresh = new Set<Derived>();

  constructor(private readonly things: Things) {}

  get all(): Equality[] {
    return [...this.#kept];
  }

  get isEmpty(): boolean {
    return this.#kept.size === 0;
  }

  note(equality: Reported): void {
    const key = equality.one + equality.other;
    if (equality.holds) this.#reported.set(key, equality);
    else this.#reported.delete(key);
  }

  /** Drops those whose proofs speak of one of the things, or all. Tells whether there were any. */
  dropAbout(changed: Iterable<Iri> | 'all'): boolean {
    const count = this.#kept.size;
    this.#fresh.clear();
    if (changed === 'all') this.#kept.clear();
    else this.#drop(changed);
    return this.#kept.size < count;
  }

  /** Takes up what the reasoner has found: first what is sure, then the guesses. Tells whether anything has changed. */
  takeUp(apart: readonly (readonly [Iri, Iri])[]): boolean {
    const found = this.#found();
    // A key that a crowd shares joins nobody, so a newcomer has its whole group looked at again.
    const count = this.#kept.size;
    this.#drop(found.flatMap(({ one, other }) => [one, other]));
    if (this.#kept.size < count) return true;
    for (const isGuess of [false, true]) {
      const admitted = this.#admitted(
        found.filter((derived) => derived.isGuess === isGuess),
        apart,
      );
      for (const derived of admitted) for (const set of [this.#kept, this.#fresh]) set.add(derived);
      if (admitted.length > 0) return true;
    }
    return false;
  }

  #found(): Derived[] {
    const { things } = this;
    const known = new Set(Array.from(this.#fresh, ({ one, other }) => one + other));
    const isThing = (term: Term): term is Iri => isIri(term) && things.isIndividual(term);
    return [...this.#reported].flatMap(([key, { one, other, rule, grounds, isGuess }]): Derived[] => {
      if (
        known.has(key) ||
        !isThing(one) ||
        !isThing(other) ||
        !grounds.every((triple) => things.isTrusted(triple))
      ) {
        return [];
      }
      if (things.representativeOf(one) === things.representativeOf(other)) return [];
      const inProof = grounds.flatMap(([subject, predicate, object]) =>
        predicate === TYPE ? [subject] : [subject, object],
      );
      const evidence = evidenceOf(rule, grounds);
      return [
        { one, other, rule: 'axiom', evidence, isGuess, things: [one, other, ...inProof.filter(isThing)] },
      ];
    });
  }

  /**
   * A guess joins no two stated things, and nothing joins two that a decision keeps apart. Equalities that hang
   * together stand or fall together, since the reasoner pairs them off in no fixed order.
   */
  #admitted(found: readonly Derived[], apart: readonly (readonly [Iri, Iri])[]): Derived[] {
    const { things } = this;
    const clusters = new Map<Iri, Cluster<Iri>>();
    const clusterOf = (iri: Iri): Cluster<Iri> => {
      const representative = things.representativeOf(iri);
      return getOrInsert(clusters, representative, () => new Cluster(representative, new Map())).root;
    };
    for (const { one, other } of found) clusterOf(one).join(clusterOf(other));
    const refused = new Set(
      apart.filter(([one, other]) => clusterOf(one) === clusterOf(other)).map(([one]) => clusterOf(one)),
    );
    for (const cluster of found[0]?.isGuess ? rootsOf(clusters.values()) : []) {
      if (cluster.members.filter((member) => things.isStated(member)).length > 1) refused.add(cluster);
    }
    return found.filter(({ one }) => !refused.has(clusterOf(one)));
  }

  #drop(changed: Iterable<Iri>): void {
    if (this.#kept.size === this.#fresh.size) return;
    const about = new Map<Iri, Derived[]>();
    for (const derived of this.#kept) {
      for (const thing of this.#fresh.has(derived) ? [] : derived.things) {
        getOrInsert(about, this.things.representativeOf(thing), () => []).push(derived);
      }
    }
    const touched = new Set(Array.from(changed, (iri) => this.things.representativeOf(iri)));
    for (const representative of touched) {
      for (const derived of about.get(representative) ?? []) {
        this.#kept.delete(derived);
        touched.add(this.things.representativeOf(derived.one));
      }
    }
  }
}

const SHOWN_GROUNDS = 4;

function evidenceOf(rule: string | undefined, grounds: readonly Triple[]): string {
  const facts = grounds
    .slice(0, SHOWN_GROUNDS)
    .map((triple) => triple.map((term) => shortForm(term)).join(' '));
  return `${rule ? 'it follows from' : 'the operator states'} ${facts.join('; ')}`;
}
