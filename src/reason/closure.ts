/** The reasoner for plain triples, where every axiom counts. */

import type { Rule } from '../flogic/syntax.js';
import type { Triple } from '../rdf/term.js';
import { fromFLogic } from './operator-rules.js';
import type { Finding } from './owl/contradictions.js';
import type { ProofStep } from './owl/proof.js';
import { isRdf, isTrivial } from './owl/trivia.js';
import type { ReasonerOptions } from './reasoner.js';
import { Reasoner } from './reasoner.js';

export interface ClosureOptions extends ReasonerOptions {
  readonly rules?: readonly Rule[];
}

/** A contradiction, or a limit that was reached. */
export interface ClosureFinding {
  readonly rule: string;
  readonly message: string;
  /** The facts and axioms behind it. */
  readonly triples: readonly Triple[];
}

/** Some triples and all that follows from them. Triples are counted: one added twice must be removed twice. */
export class Closure {
  readonly #reasoner: Reasoner;

  constructor(private readonly options: ClosureOptions = {}) {
    this.#reasoner = new Reasoner(options);
    this.#reasoner.setRules(options.rules?.flatMap(fromFLogic) ?? []);
  }

  /** Changes the given triples. Only their consequences are worked out again. */
  change({ add = [], remove = [] }: { add?: Iterable<Triple>; remove?: Iterable<Triple> }): void {
    const reasoner = this.#reasoner;
    const { table } = reasoner;
    for (const triple of add) reasoner.assert(table.internTriple(triple));
    for (const triple of remove) reasoner.retract(table.findTriple(triple));
    reasoner.update();
    table.sweep();
  }

  has(triple: Triple): boolean {
    return this.#reasoner.holds(this.#reasoner.table.findTriple(triple));
  }

  /** Given triples and inferred ones, or just one kind. */
  *triples(kind?: 'given' | 'inferred'): Generator<Triple> {
    const reasoner = this.#reasoner;
    for (let row = 1; row < reasoner.table.end; row++) {
      if (!reasoner.holds(row)) continue;
      const triple = reasoner.table.tripleAt(row);
      if (reasoner.isAsserted(row)) {
        if (kind !== 'inferred') yield triple;
      } else if (kind !== 'given' && isRdf(triple) && (this.options.trivia || !isTrivial(triple))) {
        yield triple;
      }
    }
  }

  /** A proof whose first step is the triple; nothing if it is not true. */
  why(triple: Triple): ProofStep[] | undefined {
    return this.has(triple) ? this.#reasoner.prove([this.#reasoner.table.findTriple(triple)]) : undefined;
  }

  contradictions(): ClosureFinding[] {
    return this.#withTriples(this.#reasoner.contradictions());
  }

  limitsReached(): ClosureFinding[] {
    return this.#withTriples(this.#reasoner.limitsReached());
  }

  #withTriples(findings: readonly Finding[]): ClosureFinding[] {
    const { table } = this.#reasoner;
    return findings.map(({ rule, message, rows }) => ({
      rule,
      message,
      triples: rows.map((row) => table.tripleAt(row)),
    }));
  }
}
