/**
 * Applies corrections to triples on their way from SQL to the merged graph. The stored graphs stay as
 * they were extracted, so a correction outlasts every crawl, and undoing it brings the facts back.
 * Where two corrections disagree, the later wins.
 */

import type { Correction } from '../../api/corrections.js';
import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isIri } from '../../rdf/term.js';
import { owl, rdf, rdfs } from '../../rdf/vocabulary.js';
import { canonicalTerm } from '../canonical-literal.js';
import { isDecision } from '../identity/decisions.js';
import { keepsValue } from '../identity/kept-values.js';
import { tripleOf } from './correction.js';
import type { StoredCorrection } from './stored.js';

/** A triple, and the place in the list of the correction that brought it. */
interface Dated {
  readonly triple: Triple;
  readonly place: number;
}

/** Harvested triples come before every correction. */
const HARVESTED = -1;

const TYPE = rdf('type');
const LABEL = rdfs('label');
const SUBCLASS_OF = rdfs('subClassOf');
const CLASS = owl('Class');
const THING = owl('Thing');

export class Corrector {
  /** The corrections as it applies them. */
  readonly entries: readonly (Dated & { readonly id: string; readonly kind: Correction['kind'] })[];
  readonly #successors = new Map<Term, Iri>();
  /** By subject, then by the rest of the triple: the place of the last rejection. */
  readonly #rejections = new Map<Term, Map<string, number>>();
  readonly #labels = new Map<Term, Dated>();
  readonly #parents = new Map<Term, Dated>();
  readonly #additions: Dated[] = [];

  /** The oldest first. `resolve` gives the IRI under which the graphs to be corrected have a thing. */
  constructor(corrections: readonly StoredCorrection[], resolve: (iri: Iri) => Iri = (iri) => iri) {
    const resolved = ([subject, predicate, object]: Triple): Triple => [
      resolve(subject as Iri),
      predicate,
      isIri(object) && !keepsValue(predicate) ? resolve(object) : object,
    ];
    const all = corrections.flatMap((made, place) =>
      (isDecision(made) ? [] : [tripleOf(made.correction), ...(made.storedAs ?? [])]).map((triple) => ({
        id: made.id,
        kind: made.correction.kind,
        triple:
          made.correction.kind === 'map'
            ? ([resolve(triple[0] as Iri), triple[1], resolve(triple[2] as Iri)] as const)
            : resolved(triple),
        place,
      })),
    );
    this.entries = all;
    for (const { kind, triple } of all) if (kind === 'map') this.#map(triple);
    for (const { kind, triple: given, place } of all) {
      const triple = this.#respelt(given);
      const [subject] = triple;
      if (kind === 'add') this.#additions.push({ triple: given, place });
      // What was said of a mapped term does not pass to the term that took its place.
      if (this.#successors.has(given[0])) continue;
      if (kind === 'rename') this.#labels.set(subject, { triple, place });
      if (kind === 'move') this.#parents.set(subject, { triple, place });
      if (kind === 'reject') {
        getOrInsert(this.#rejections, subject, () => new Map()).set(keyOf(triple), place);
      }
    }
  }

  /** Nothing if the graph stays as it is. */
  correctGraph(triples: readonly Triple[]): Triple[] | undefined {
    const corrected = triples.flatMap((triple) => this.#correct({ triple, place: HARVESTED }));
    const isKept = (triple: Triple, place: number): boolean =>
      triple.every((term, position) => term === triples[place]![position]);
    return corrected.length === triples.length && corrected.every(isKept) ? undefined : corrected;
  }

  /** The facts that the corrections before the place `end` add, as the later ones leave them. */
  additions(end: number): Triple[] {
    return this.#additions.filter(({ place }) => place < end).flatMap((addition) => this.#correct(addition));
  }

  /** The term that has taken the place of one that was mapped; else that term itself. */
  successorOf<Given extends Term>(term: Given): Given | Iri {
    let last: Given | Iri = term;
    while (this.#successors.has(last)) last = this.#successors.get(last)!;
    return last;
  }

  /** Does nothing if the target leads to the term, since the successors would then run in a circle. */
  #map([term, , target]: Triple): void {
    for (let next: Term | undefined = target; next; next = this.#successors.get(next)) {
      if (next === term) return;
    }
    this.#successors.set(term, target as Iri);
  }

  #correct({ triple: given, place }: Dated): Triple[] {
    if (this.#successors.has(given[0]) && definesItsSubject(given)) return [];
    const triple = this.#respelt(given);
    const [subject, predicate, object] = triple;
    if (subject === object && given[0] !== given[2]) return [];

    const candidates: Dated[] = [{ triple, place }];
    // A new label or parent goes into the graphs that hold the term, and so leaves when the term does.
    const label = predicate === LABEL || predicate === TYPE ? this.#labels.get(subject) : undefined;
    const parent = predicate === SUBCLASS_OF || object === CLASS ? this.#parents.get(subject) : undefined;
    if (label) candidates.push(label);
    if (parent && parent.triple[2] !== THING) candidates.push(parent);
    return candidates.filter((candidate) => !this.#isOverruled(candidate)).map((kept) => kept.triple);
  }

  #respelt([subject, predicate, object]: Triple): Triple {
    return [this.successorOf(subject), this.successorOf(predicate), this.successorOf(object)];
  }

  #isOverruled({ triple, place }: Dated): boolean {
    const [subject, predicate] = triple;
    const replacements =
      predicate === LABEL ? this.#labels : predicate === SUBCLASS_OF ? this.#parents : undefined;
    const replacedAt = replacements?.get(subject)?.place ?? HARVESTED;
    const rejectedAt = this.#rejections.get(subject)?.get(keyOf(triple)) ?? HARVESTED;
    return Math.max(replacedAt, rejectedAt) > place;
  }
}

/** For a graph with none of these terms, the two do the same. */
export function termsTouchedBetween(one: Corrector | undefined, other: Corrector | undefined): Set<Term> {
  const [before, after] = [one, other].map(
    (corrector) =>
      new Map(corrector?.entries.map((entry) => [`${entry.id} ${entry.triple.join(' ')}`, entry])),
  );
  const touched = new Set<Term>();
  const passesTo = new Map<Term, Term[]>();
  const pass = (from: Term, to: Term): unknown => getOrInsert(passesTo, from, () => []).push(to);
  for (const [key, { kind, triple }] of new Map([...before!, ...after!])) {
    const [term, predicate, target] = triple;
    if (before!.has(key) !== after!.has(key)) touched.add(term);
    // Mapped terms share all that is said of either, and a new parent or fact names other terms.
    if (kind === 'map') pass(term, target);
    if (kind !== 'rename') pass(target, term);
    if (kind === 'add' || kind === 'reject') pass(predicate, term);
  }
  for (const term of touched) for (const next of passesTo.get(term) ?? []) touched.add(next);
  return touched;
}

function keyOf([, predicate, object]: Triple): string {
  return `${predicate} ${canonicalTerm(object)}`;
}

/** Labels, declarations and axioms, as opposed to an individual's facts. */
function definesItsSubject([, predicate, object]: Triple): boolean {
  return /^<http:\/\/www\.w3\.org\/(?:2000\/01|2002\/07)\//.test(predicate === TYPE ? object : predicate);
}
