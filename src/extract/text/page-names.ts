/** The names on one page: which are one entity, and which have a type that is sure enough to state. */

import type { Sentence } from '../../language/analysis/sentences.js';
import { isName, textOf } from '../../language/analysis/sentences.js';
import { isFirstName, isRole, wordOf } from '../../language/analysis/words.js';
import type { KnownType } from '../../language/labels.js';
import type { KnownName } from '../../language/short-forms.js';
import { acronymsIn, joinShortForms } from '../../language/short-forms.js';
import { KINDS_OF_PLACE } from '../../language/statements/examples.js';
import { namedThingOf } from '../../language/statements/named-things.js';
import type { Statement } from '../../language/statements/statement.js';
import { VAGUE_NOUNS } from '../../language/statements/word-lists.js';
import type { Use } from '../../language/word-use.js';
import { bothUses, standsAlone, UNUSED } from '../../language/word-use.js';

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

/** A picture, two names joined, or a form of address. */
const NOT_IN_A_NAME = /\p{Extended_Pictographic}|&| (?:Sir|Madam)$/u;
/** Enough to tell "Washington" the place from the person when joining names. */
const LIKELY_TYPE = 0.6;
/** Enough to state. A single word is mistyped far more often than its confidence says. */
const SURE_TYPE = { oneWord: 0.9, severalWords: 0.8 };

export class PageNames {
  /** By label; of a label's mentions, the surest. */
  readonly #names = new Map<string, PageName>();
  readonly #uses = new Map<string, Use>();
  readonly #fullLabels: Map<string, string>;

  constructor(sentences: readonly Sentence[], statements: readonly Statement[], title: string) {
    const things = thingsIn(statements);
    const titleWords = spaced(title);
    const acronyms = new Map<string, string>();
    for (const sentence of sentences) {
      const defined = acronymsIn(sentence);
      for (const entity of sentence.entities.filter(isName)) {
        const name = namedThingOf(sentence, entity);
        if (!name) continue;
        const { label, confidence } = name;
        const type = confidence >= LIKELY_TYPE ? name.type : 'other';
        const mention = {
          mentions: 1,
          asPerson: Number(name.type === 'person'),
          isThing: things.has(label),
          isInTitle: titleWords.includes(spaced(label)),
        };
        this.#uses.set(label, bothUses(this.#uses.get(label) ?? UNUSED, mention));
        if (confidence > (this.#names.get(label)?.confidence ?? 0)) {
          this.#names.set(label, { label, type, confidence, sentence });
        }
        if (defined.has(entity.first)) acronyms.set(label, defined.get(entity.first)!);
      }
    }
    for (const [label, name] of this.#names) {
      const type = this.#isMistyped(name) ? 'other' : name.type;
      this.#names.set(label, { ...name, type, use: this.#uses.get(label) });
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

  typeOf(label: string): KnownName['type'] | undefined {
    return this.#names.get(label)?.type;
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

  /** A product with its edition looks like a person, but starts with an abbreviation or with a thing's name. */
  #isMistyped({ label, type }: KnownName): boolean {
    const [first, second] = label.split(' ') as [string, string?];
    if (second === undefined) return false;
    // The name finder has taken in a common noun. Only one such as "village" makes a place.
    const [noun] = /(?<= )\p{Ll}+$/u.exec(label) ?? [];
    if (noun && type === 'place') return !KINDS_OF_PLACE.has(noun);
    if (noun) return type === 'person';
    if (type !== 'person') return false;
    if (NOT_IN_A_NAME.test(label)) return true;
    if (/^\p{Lu}{3,}$/u.test(first) && /\p{Ll}/u.test(second)) return true;
    return (
      !isFirstName(wordOf(first).entry) &&
      standsAlone(this.#uses.get(first) ?? UNUSED, this.#uses.get(label)!, false)
    );
  }
}

/** The labels that have a class, and none that a person could have. */
function thingsIn(statements: readonly Statement[]): Set<string> {
  const memberships = statements.filter((statement) => 'classes' in statement);
  const things = new Set(memberships.map(({ subject }) => subject.label));
  for (const { subject, classes } of memberships) {
    const noun = wordOf(classes[0]!.split(' ').at(-1)!);
    if (isRole(noun) || VAGUE_NOUNS.has(noun.plain)) things.delete(subject.label);
  }
  return things;
}

/** With a space around each word, so that only whole words match. */
function spaced(text: string): string {
  return ` ${text.replace(/[^\p{L}\p{N}]+/gu, ' ').trim()} `;
}
