/** The names on one page: which are one entity, and which have a type that is sure enough to state. */

import type { Sentence } from '../../language/analysis/sentences.js';
import { isName, textOf } from '../../language/analysis/sentences.js';
import type { KnownType } from '../../language/labels.js';
import type { KnownName } from '../../language/short-forms.js';
import { acronymsIn, joinShortForms } from '../../language/short-forms.js';
import { namedThingOf } from '../../language/statements/named-things.js';

export interface PageName extends KnownName {
  /** Of the type, and the sentence that shows it best. */
  readonly confidence: number;
  readonly sentence: Sentence;
}

export interface TypedName {
  readonly label: string;
  readonly type: KnownType;
  readonly confidence: number;
  readonly sentence: string;
}

/** Enough to tell "Washington" the place from the person when joining names. */
const LIKELY_TYPE = 0.6;
/** Enough to state. A single word is mistyped far more often than its confidence says. */
const SURE_TYPE = { oneWord: 0.9, severalWords: 0.8 };

export class PageNames {
  /** By label; of a label's mentions, the surest. */
  readonly #names = new Map<string, PageName>();
  readonly #fullLabels: Map<string, string>;

  constructor(sentences: readonly Sentence[]) {
    const acronyms = new Map<string, string>();
    for (const sentence of sentences) {
      const defined = acronymsIn(sentence);
      for (const entity of sentence.entities.filter(isName)) {
        const name = namedThingOf(sentence, entity);
        if (!name) continue;
        const { label, confidence } = name;
        const type = confidence >= LIKELY_TYPE ? name.type : 'other';
        if (confidence > (this.#names.get(label)?.confidence ?? 0)) {
          this.#names.set(label, { label, type, confidence, sentence });
        }
        if (defined.has(entity.first)) acronyms.set(label, defined.get(entity.first)!);
      }
    }
    for (const [label, acronym] of acronyms) {
      const name = this.#names.get(label)!;
      this.#names.set(label, { ...name, acronym });
      if (!this.#names.has(acronym)) this.#names.set(acronym, { ...name, label: acronym });
    }
    this.#fullLabels = joinShortForms([...this.#names.values()], 'page');
  }

  fullLabelOf(label: string): string {
    return this.#fullLabels.get(label) ?? label;
  }

  isPerson(label: string): boolean {
    return this.#names.get(label)?.type === 'person';
  }

  /** Pairs of a short label and its full one. */
  shortForms(): Iterable<readonly [string, string]> {
    return this.#fullLabels;
  }

  /** One name for each entity. */
  entities(): PageName[] {
    return [...this.#names.values()].filter(({ label }) => !this.#fullLabels.has(label));
  }

  /** A lone first name or surname is left out: it names nobody in particular. */
  typed(): TypedName[] {
    return this.entities().flatMap(({ label, type, confidence, sentence }) => {
      const isOneWord = !label.includes(' ');
      const isSure = confidence >= (isOneWord ? SURE_TYPE.oneWord : SURE_TYPE.severalWords);
      // "the UN and the Gates Foundation" may be taken for one name.
      return isSure && !label.includes(' and the ') && type !== 'other' && !(isOneWord && type === 'person')
        ? [{ label, type, confidence, sentence: textOf(sentence) }]
        : [];
    });
  }
}
