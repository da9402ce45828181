/** Names and types the things that one page mentions. Which mentions are the same thing is decided later, by their keys. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { isInitials } from '../../language/people/index.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { iri, isIri, literal } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import { MinedTerms } from '../vocabulary/mined-terms.js';
import type { Value } from './cells.js';
import type { Source, Survey } from './groups.js';
import { kindOf } from './kinds.js';
import type { PageThing, Plans } from './plans.js';

export const AGENTS: ReadonlySet<string> = new Set(['person', 'organization', 'place']);

const TYPE = rdf('type');
const WITH_BRACKETS = /^([^(（]+?) ?[(（]([^()]+)[)）]$/u;
const ACRONYM = /^\p{Lu}{2,}$/u;
const OTHER_SCRIPT = /[^\P{L}\p{sc=Latin}]{4}/u;
/** Fewer words in brackets are a remark. */
const FEWEST_TRANSLATED_WORDS = 3;

export class Mentions {
  readonly triples: Triple[] = [];
  readonly terms: MinedTerms;
  readonly #mentions = new Map<string, Iri>();

  constructor(
    private readonly source: Source,
    private readonly survey: Survey,
    private readonly plans: Plans,
  ) {
    this.terms = new MinedTerms(source.url);
  }

  say(subject: Iri, property: string, value: Term): void {
    this.triples.push([subject, this.terms.common(isIri(value) ? 'link' : 'attribute', property), value]);
  }

  /** `kind` may also be `venue`. */
  mention(kind: string, name: string, key: string): Iri {
    return getOrInsert(this.#mentions, `${kind} ${key}`, () => {
      const term = this.terms.mint('thing', name, key);
      if (kind === 'person') this.triples.push(...this.terms.named(term, 'Person', name));
      else {
        this.triples.push([term, TYPE, this.classOf(kind)]);
        this.say(term, 'name', literal(name));
      }
      for (const other of namesWithin(name, kind)) this.say(term, 'alternateName', literal(other));
      return term;
    });
  }

  classOf(kind: string): Iri {
    const type = kind === 'venue' ? 'CreativeWork' : kindOf(kind)?.type;
    return type ? this.terms.common('class', type) : this.terms.classNamed(kind);
  }

  pageThing({ name, page, kind }: PageThing): Iri {
    const hasNamesake = this.plans
      .thingsNamed(name)
      .some(
        (other) =>
          other.page !== page &&
          other.kind === kind &&
          (other.page.group === page.group || !AGENTS.has(kind)),
      );
    const key = hasNamesake
      ? `${name} ${new URL(page.url).pathname}${new URL(page.url).search}`
      : keyOf(name, kind);
    const term = this.mention(kind, name, key);
    this.say(term, 'mainEntityOfPage', iri(page.url));
    return term;
  }

  /** A person, organisation or place that a field names. `scope` keeps apart people who have only initials. */
  agent(kind: string, { text, href }: Value, scope: string): Iri {
    const fits = (thing: PageThing | undefined): boolean =>
      thing !== undefined && AGENTS.has(thing.kind) && (thing.kind === 'person') === (kind === 'person');
    const own = [
      this.plans.thingOn(this.survey.pageAt(href, this.source)),
      ...this.plans.thingsNamed(text).slice(0, 1),
    ].find(fits);
    if (own) return this.pageThing(own);
    const isShort = kind === 'person' && isInitials(text.split(' ')[0]!);
    return this.mention(kind, text, isShort ? `${text} ${scope}` : text);
  }
}

/** People, organisations and places go by their names alone, as in the other extractors. */
export function keyOf(name: string, kind: string): string {
  return AGENTS.has(kind) || !kindOf(kind) ? name : `${name} ${kind}`;
}

/** The two names in "Fen Trust (FT)", and in a title that has its translation from another script behind it. */
function namesWithin(name: string, kind: string): string[] {
  const [, first, second] = WITH_BRACKETS.exec(name) ?? [];
  if (!first || !second) return [];
  const isTranslated =
    OTHER_SCRIPT.test(first) &&
    !OTHER_SCRIPT.test(second) &&
    second.split(' ').length >= FEWEST_TRANSLATED_WORDS;
  return isTranslated || (kind === 'organization' && ACRONYM.test(second)) ? [first, second] : [];
}
