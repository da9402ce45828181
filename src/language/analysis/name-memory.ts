/**
 * One sense per discourse (Gale, Church and Yarowsky, 1992): a name keeps its type throughout a document.
 * So each mention's odds are swayed by the other mentions, and "Belgrano" by "General Manuel Belgrano".
 */
import type { TokenRange } from './name-candidates.js';
import type { Token } from './tokens.js';

/** A sentence's candidates, with a cell of `odds` and `chances` for each candidate and type. */
export interface Reading {
  readonly tokens: readonly Token[];
  readonly candidates: readonly TokenRange[];
  readonly odds: Float64Array;
  readonly chances: Float64Array;
}

/** Less likely runs neither vote nor are swayed. */
const LEAST_VOTE = 0.02;
/** What each type starts with, so that one doubtful mention changes little. */
const PRIOR_VOTES = 0.4;
/** A full name says more about its short form than another mention of the short form does. */
const FULL_NAME_VOTES = 2;
const [PERSON, ORGANIZATION] = [0, 1];

export class NameMemory {
  readonly #votes = new Map<string, Float64Array>();
  readonly #typeCount: number;

  constructor(readings: readonly Reading[], typeCount: number) {
    this.#typeCount = typeCount;
    for (const reading of readings) {
      this.#forLikely(reading, (words, cell) =>
        this.#remember(words, reading.chances.subarray(cell, cell + typeCount)),
      );
    }
  }

  /** Changes the reading's odds by the votes of other mentions, and says whether there were any. */
  sway(reading: Reading): boolean {
    let isSwayed = false;
    this.#forLikely(reading, (words, cell) => {
      const others = this.#votesFor(keyOf(words)).map((votes, type) =>
        Math.max(votes - reading.chances[cell + type]!, 0),
      );
      const total = others.reduce((sum, votes) => sum + votes, 0);
      if (total < LEAST_VOTE) return;
      isSwayed = true;
      const mean = total / this.#typeCount + PRIOR_VOTES;
      others.forEach((votes, type) => {
        reading.odds[cell + type]! *= (votes + PRIOR_VOTES) / mean;
      });
    });
    return isSwayed;
  }

  #forLikely(
    { tokens, candidates, chances }: Reading,
    visit: (words: readonly Token[], cell: number) => void,
  ): void {
    candidates.forEach(({ first, last }, index) => {
      const cell = index * this.#typeCount;
      let chance = 0;
      for (let type = 0; type < this.#typeCount; type++) chance += chances[cell + type]!;
      if (chance >= LEAST_VOTE) visit(tokens.slice(first, last + 1), cell);
    });
  }

  #remember(words: readonly Token[], chances: Float64Array): void {
    const votes = this.#votesFor(keyOf(words));
    chances.forEach((chance, type) => (votes[type]! += chance));
    if (words.length === 1) return;
    for (const part of [words[0]!, words.at(-1)!])
      this.#votesFor(part.word.plain)[PERSON]! += FULL_NAME_VOTES * chances[PERSON]!;
    const initials = words
      .filter(({ word }) => word.hasCapital)
      .map(({ word }) => word.plain[0])
      .join('');
    const shortForms = [words[0]!, words.at(-1)!]
      .filter(({ word }) => !/location|Country|City|Region/.test(word.entry.nameField + word.entry.category))
      .map(({ word }) => word.plain);
    for (const form of [initials, ...shortForms])
      this.#votesFor(form)[ORGANIZATION]! += FULL_NAME_VOTES * chances[ORGANIZATION]!;
  }

  #votesFor(key: string): Float64Array {
    const votes = this.#votes.get(key) ?? new Float64Array(this.#typeCount);
    this.#votes.set(key, votes);
    return votes;
  }
}

function keyOf(words: readonly Token[]): string {
  return words.map(({ word }) => word.plain).join(' ');
}
