/** Reads proofs off the engine's supports. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Triple } from '../../rdf/term.js';
import type { Engine } from '../engine/engine.js';
import { isAuxiliary } from '../engine/rule.js';
import { MERGE } from './keys.js';

export interface ProofStep {
  readonly triple: Triple;
  /** The OWL 2 RL rule's name, or the text of the operator's rule. None for an asserted fact. */
  readonly rule?: string;
  /** The places of other steps. */
  readonly premises: readonly number[];
}

/** Starts with the given rows. A list and not a tree, since premises are shared and may lie very deep. */
export function proofOf(engine: Engine, rows: readonly number[]): ProofStep[] {
  const places = new Map<number, number>();
  const placeOf = (row: number): number => getOrInsert(places, row, () => places.size);
  for (const row of rows) placeOf(row);
  const steps: ProofStep[] = [];
  for (const row of places.keys()) {
    // A merge goes by the name of the key's rule that filed its members.
    const named = engine.ruleOf(row) === MERGE ? engine.supports.premisesOf(row)[0]! : row;
    const rule = engine.ruleOf(named)?.name;
    steps.push({ triple: engine.table.tripleAt(row), rule, premises: groundsOf(engine, row).map(placeOf) });
  }
  return steps;
}

/** The facts and axioms that a row directly rests on, seen through the reasoner's bookkeeping. */
export function groundsOf(engine: Engine, row: number): number[] {
  const { table } = engine;
  const premises = engine.supports
    .premisesOf(row)
    .flatMap((premise) =>
      isAuxiliary(table.terms.termOf(table.predicate(premise))) ? groundsOf(engine, premise) : premise,
    );
  return [...new Set([...premises, ...(engine.ruleOf(row)?.axioms ?? [])])];
}
