/**
 * Finds the one entity that a label names. The same spelling wins, whatever its case, accents and punctuation.
 * Failing that a variant will do: "A. Einstein", "Einstein, Albert", "Acme" for "Acme Inc." or "Acme (firm)". Where two entities
 * fit equally well, it finds none.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { withoutFoldedLegalForm } from '../../language/legal-forms.js';
import { FOLDED_TITLES } from '../../language/people/index.js';

/** `kinds` are lower-case names of the entity's classes, broader ones included: `person`, `researcher`. */
export interface KnownEntity<Id> {
  readonly id: Id;
  readonly labels: readonly string[];
  readonly kinds: ReadonlySet<string>;
}

interface Spelling<Id> {
  readonly entity: KnownEntity<Id>;
  /** For a person, the words before the surname. */
  readonly givenNames: readonly string[];
}

/** What tells namesakes apart in an encyclopedia. */
const QUALIFIER = / \([^()]*\)$/;

export class EntityMatcher<Id> {
  readonly #byLabel = new Map<string, Spelling<Id>[]>();
  readonly #byBareName = new Map<string, Spelling<Id>[]>();
  readonly #bySurname = new Map<string, Spelling<Id>[]>();
  readonly #kinds = new Map<Id, ReadonlySet<string>>();

  constructor(entities: Iterable<KnownEntity<Id>>) {
    for (const entity of entities) {
      this.#kinds.set(entity.id, entity.kinds);
      for (const label of entity.labels) {
        const folded = fold(label);
        const bare = label.replace(QUALIFIER, '');
        const person = personOf(bare);
        const spelling = { entity, givenNames: person.givenNames };
        file(this.#byLabel, folded, spelling);
        const isPerson = entity.kinds.has('person');
        if (isPerson || entity.kinds.size === 0) file(this.#bySurname, person.surname, spelling);
        if (!isPerson) file(this.#byBareName, withoutFoldedLegalForm(fold(bare)), spelling);
      }
    }
  }

  /** With `kinds`, only an entity of one of them counts. */
  match(label: string, kinds?: ReadonlySet<string>): Id | undefined {
    const candidates = this.candidates(label, kinds);
    return candidates.length === 1 ? candidates[0] : undefined;
  }

  kindsOf(id: Id): ReadonlySet<string> {
    return this.#kinds.get(id) ?? new Set();
  }

  /** All that have the label itself, and no variant of it. */
  exactly(label: string): Id[] {
    return [...new Set(this.#byLabel.get(fold(label))?.map(({ entity }) => entity.id))];
  }

  /** All that fit the label equally well. */
  candidates(label: string, kinds?: ReadonlySet<string>): Id[] {
    const idsOf = (spellings: readonly Spelling<Id>[] = []): Id[] => {
      const fitting = spellings.filter(
        ({ entity }) => !kinds || [...kinds].some((kind) => entity.kinds.has(kind)),
      );
      return [...new Set(fitting.map(({ entity }) => entity.id))];
    };
    const folded = fold(label);
    const exact = idsOf(this.#byLabel.get(folded));
    if (exact.length > 0) return exact;

    const { surname, givenNames } = personOf(label);
    const namesakes = this.#bySurname
      .get(surname)
      ?.filter((spelling) => agree(givenNames, spelling.givenNames));
    return idsOf([...(namesakes ?? []), ...(this.#byBareName.get(withoutFoldedLegalForm(folded)) ?? [])]);
  }
}

function file<Value>(index: Map<string, Value[]>, key: string, value: Value): void {
  if (key !== '') getOrInsert(index, key, () => []).push(value);
}

/** Keeps `+` and `#`, which tell "C" from "C++" and "C#". */
function fold(label: string): string {
  const unaccented = /[^ -~]/.test(label)
    ? label.normalize('NFKD').replace(/(?<=\p{Script=Latin})\p{M}+/gu, '')
    : label;
  const plain = unaccented.toLowerCase().replaceAll('&', ' and ').replace(/['’]/g, '');
  return (plain.match(/[\p{L}\p{M}\p{N}+#]+/gu) ?? []).join(' ').replace(/^the /, '');
}

function personOf(label: string): { surname: string; givenNames: string[] } {
  const parts = label
    .split(',')
    .map((part) => fold(part))
    .filter((part) => ` ${part}`.replace(FOLDED_TITLES, '') !== '');
  const words = (parts.length === 2 ? parts.reverse() : parts)
    .join(' ')
    .replace(FOLDED_TITLES, '')
    .split(' ');
  return { surname: words.at(-1)!, givenNames: words.slice(0, -1) };
}

/** A surname alone names nobody. Middle names may be missing, and any name may be an initial. */
function agree(names: readonly string[], others: readonly string[]): boolean {
  const isAlike = (name: string, other: string): boolean =>
    name === other || name === other[0] || other === name[0];
  return (
    names.length > 0 &&
    others.length > 0 &&
    names.every((name, index) => index >= others.length || isAlike(name, others[index]!))
  );
}
