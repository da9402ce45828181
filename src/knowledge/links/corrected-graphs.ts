import { hash } from 'node:crypto';
import type { MadeCorrection } from '../../api/corrections.js';
/** Stored graphs as the corrections leave them, so that links follow what people have mended. */
import { getOrInsert } from '../../get-or-insert.js';
import type { Triple } from '../../rdf/term.js';
import { OPERATOR } from '../../store/documents.js';
import { CorrectionsInForce } from '../corrections/in-force.js';

export class CorrectedGraphs {
  readonly #inForce: CorrectionsInForce;
  readonly #additions = new Map<string, Triple[]>();

  constructor(private readonly byOwner: ReadonlyMap<string, readonly MadeCorrection[]> = new Map()) {
    this.#inForce = new CorrectionsInForce(byOwner);
  }

  /** Changes when the corrections to a provider's graphs do. */
  stampOf(providerId: string): string {
    const all = [providerId, OPERATOR].flatMap((owner) => this.byOwner.get(owner) ?? []);
    return all.length === 0 ? '' : hash('sha1', all.map(({ id }) => id).join());
  }

  /** An added fact counts as part of each graph that speaks of its subject. */
  correct(triples: Triple[], providerId: string): Triple[] {
    const corrector = this.#inForce.correctorFor(providerId);
    if (!corrector) return triples;
    const additions = getOrInsert(this.#additions, providerId, () => corrector.additions(Infinity));
    const corrected = triples.flatMap((triple) => corrector.correct(triple));
    const subjects = new Set(corrected.map(([subject]) => subject));
    return [...corrected, ...additions.filter(([subject]) => subjects.has(subject))];
  }
}
