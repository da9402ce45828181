/**
 * Traces many conclusions back to the asserted rows that they rest on, to tell whose doing they are. Premises
 * are shared, so the supports are walked once, premises first, and each question is one pass over that order.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Supports } from './supports.js';

/** The conclusions that rest on a party's rows. */
export interface Share {
  all: number;
  /** Those that rest on no other party's. */
  alone: number;
}

/** The party of what rests on nobody's rows. */
export const NOBODY = 0;

export class Derivations {
  /** The asserted rows. */
  readonly leaves: number[] = [];
  /** The derived rows, each after its premises. */
  readonly #derived: number[] = [];
  readonly #sets = new PartySets();
  readonly #setOfRow: Int32Array;

  constructor(
    private readonly supports: Supports,
    private readonly conclusions: readonly number[],
    private readonly rowEnd: number,
  ) {
    this.#setOfRow = new Int32Array(rowEnd);
    const isSeen = new Uint8Array(rowEnd);
    // A negative entry stands for a row whose premises have all been visited.
    const stack = [...conclusions];
    for (let row = stack.pop(); row !== undefined; row = stack.pop()) {
      if (row < 0) this.#derived.push(-row);
      if (row < 0 || isSeen[row]) continue;
      isSeen[row] = 1;
      if (supports.ruleOf(row) === 0) this.leaves.push(row);
      else stack.push(-row, ...supports.premisesOf(row));
    }
  }

  /** By party. A leaf may have several. */
  shares(partiesOf: (leaf: number) => readonly number[]): Map<number, Share> {
    const sets = this.#sets;
    const setOfRow = this.#setOfRow;
    for (const leaf of this.leaves) setOfRow[leaf] = sets.numberOf(partiesOf(leaf));
    for (const row of this.#derived) {
      setOfRow[row] = this.supports
        .premisesOf(row)
        .reduce((set, from) => sets.union(set, setOfRow[from]!), 0);
    }
    const shares = new Map<number, Share>();
    for (const row of this.conclusions) {
      const parties = sets.membersOf(setOfRow[row]!);
      for (const party of parties.length > 0 ? parties : [NOBODY]) {
        const share = getOrInsert(shares, party, () => ({ all: 0, alone: 0 }));
        share.all++;
        if (parties.length <= 1) share.alone++;
      }
    }
    return shares;
  }

  /** After `shares`: by row, how many conclusions a leaf of the party accounts for. Premises share a conclusion evenly. */
  weights(party: number): Float32Array {
    const restsOnParty = (row: number): boolean => this.#sets.membersOf(this.#setOfRow[row]!).includes(party);
    const weights = new Float32Array(this.rowEnd);
    for (const row of this.conclusions) weights[row] = 1;
    for (const row of this.#derived.toReversed()) {
      const premises = this.supports.premisesOf(row).filter(restsOnParty);
      for (const premise of premises) weights[premise]! += weights[row]! / premises.length;
    }
    return weights;
  }
}

/** Numbers the sets of parties, from 0 for the empty one. */
class PartySets {
  readonly #members: (readonly number[])[] = [[]];
  readonly #numbers = new Map([['', 0]]);
  readonly #unions = new Map<string, number>();

  membersOf(set: number): readonly number[] {
    return this.#members[set]!;
  }

  numberOf(parties: readonly number[]): number {
    const members = [...new Set(parties)].sort((one, other) => one - other);
    return getOrInsert(this.#numbers, members.join(), () => this.#members.push(members) - 1);
  }

  union(one: number, other: number): number {
    if (one === other || one === 0 || other === 0) return one || other;
    return getOrInsert(this.#unions, `${one} ${other}`, () =>
      this.numberOf([...this.membersOf(one), ...this.membersOf(other)]),
    );
  }
}
