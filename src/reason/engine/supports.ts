/**
 * For each inferred fact, the one derivation that first gave it, as in Doyle's truth maintenance system
 * (1979). Premises are older than their conclusion, so supports never run in a circle. They are the proofs,
 * and they tell which facts a removal puts in doubt.
 */

import { Chains } from '../tables/chains.js';
import { newColumn, withRoom } from '../tables/columns.js';

/** A link joins a conclusion to one of its premises. */
const PREMISE = 0;
const CONCLUSION = 1;
const NEXT_OF_CONCLUSION = 2;
const CELLS = 3;

export class Supports {
  #ruleIds = newColumn();
  #firstLinks = newColumn();
  #links = newColumn();
  #linkEnd = 1;
  readonly #freeLinks: number[] = [];
  readonly #linksByPremise = new Chains();
  readonly #rowsByRule = new Chains();

  /** 0 for a row without support. */
  ruleOf(row: number): number {
    return row < this.#ruleIds.length ? this.#ruleIds[row]! : 0;
  }

  set(row: number, ruleId: number, premises: readonly number[]): void {
    if (row >= this.#ruleIds.length) {
      this.#ruleIds = withRoom(this.#ruleIds, row);
      this.#firstLinks = withRoom(this.#firstLinks, row);
    }
    this.#ruleIds[row] = ruleId;
    this.#rowsByRule.add(ruleId, row);
    for (let place = premises.length - 1; place >= 0; place--) {
      const link = this.#freeLinks.pop() ?? this.#linkEnd++;
      const at = link * CELLS;
      if (at + CELLS >= this.#links.length) this.#links = withRoom(this.#links, at + CELLS);
      this.#links[at + PREMISE] = premises[place]!;
      this.#links[at + CONCLUSION] = row;
      this.#links[at + NEXT_OF_CONCLUSION] = this.#firstLinks[row]!;
      this.#firstLinks[row] = link;
      this.#linksByPremise.add(premises[place]!, link);
    }
  }

  clear(row: number): void {
    for (const link of this.#linksOf(row)) {
      this.#linksByPremise.remove(this.#links[link * CELLS + PREMISE]!, link);
      this.#freeLinks.push(link);
    }
    this.#rowsByRule.remove(this.ruleOf(row), row);
    this.#ruleIds[row] = 0;
    this.#firstLinks[row] = 0;
  }

  premisesOf(row: number): number[] {
    return this.#linksOf(row).map((link) => this.#links[link * CELLS + PREMISE]!);
  }

  dependentsOf(premise: number): number[] {
    return this.#linksByPremise.items(premise).map((link) => this.#links[link * CELLS + CONCLUSION]!);
  }

  conclusionsOf(ruleId: number): number[] {
    return this.#rowsByRule.items(ruleId);
  }

  #linksOf(row: number): number[] {
    const links: number[] = [];
    const next = (link: number): number => this.#links[link * CELLS + NEXT_OF_CONCLUSION]!;
    for (let link = this.#firstLinks[row] ?? 0; link !== 0; link = next(link)) links.push(link);
    return links;
  }
}
