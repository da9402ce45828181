/** Compares the two versions of each thing and page that some changed facts touch. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { LABEL_PROPERTIES } from '../../rdf/labels.js';
import type { Iri, Term } from '../../rdf/term.js';
import { isIri, literal, valueOf } from '../../rdf/term.js';
import { dcterms, rdf, rdfs, schema } from '../../rdf/vocabulary.js';
import type { ChangedValue, ChangedValues, ThingDifference } from '../../store/thing-changes.js';
import { keepsValue } from '../identity/kept-values.js';
import { keptOf, MAX_CLASSES, MAX_TERM_LENGTH, shortenedText } from './bounds.js';
import type { FactDelta } from './fact-delta.js';
import type { ProviderFacts } from './provider-facts.js';
import { bestOf } from './provider-facts.js';
import type { Rereading } from './rereading.js';
import { isHousekeeping, layerOf, SiteVersion } from './site-version.js';

type Sides = Record<'added' | 'removed', ChangedValue[]>;

const NO_VALUES: ChangedValues = { values: [], isCut: false };
const [TYPE, LABEL, WEB_PAGE] = [rdf('type'), rdfs('label'), schema('WebPage')];

export class Comparison {
  readonly #before: SiteVersion;
  readonly #after: SiteVersion;

  constructor(
    private readonly delta: FactDelta,
    private readonly now: ProviderFacts,
    private readonly rereading: Rereading,
  ) {
    this.#before = new SiteVersion((subject) => delta.before(subject, now), now);
    this.#after = new SiteVersion(
      (subject) =>
        Array.from(now.about(subject), ([triple, origins]) => ({ triple, origin: bestOf(origins)! })),
      now,
    );
  }

  async differences(): Promise<ThingDifference[]> {
    const subjects = [...this.#touched()].filter(isIri).filter(({ length }) => length <= MAX_TERM_LENGTH);
    const things: ThingDifference[] = [];
    for (const subject of subjects) {
      const difference = await this.#ofThing(subject);
      if (difference) things.push(difference);
    }
    return [...things, ...this.#withoutMoves(subjects.flatMap((subject) => this.#ofPage(subject) ?? []))];
  }

  /** The subjects of the facts that came or went, and whatever has one of those as a part. */
  #touched(): Set<Term> {
    const touched = new Set(this.delta.subjects());
    for (const subject of touched) {
      if (![this.#before, this.#after].some((version) => version.nodeOf(subject).role === 'part')) continue;
      for (const [holder, predicate] of this.now.match(undefined, undefined, subject)) {
        if (!isHousekeeping(predicate)) touched.add(holder);
      }
    }
    return touched;
  }

  async #ofThing(subject: Iri): Promise<ThingDifference | undefined> {
    const [before, after] = [this.#before.nodeOf(subject), this.#after.nodeOf(subject)];
    const [was, is] = [before.role === 'thing', after.role === 'thing'];
    if (!was && !is) return undefined;
    const change = was && is ? 'changed' : is ? 'new' : 'gone';
    const earlier = was ? this.#before.valuesOf(subject) : new Map<string, ChangedValue>();
    const later = is ? this.#after.valuesOf(subject) : new Map<string, ChangedValue>();

    // Each list of authors may spell a name in another way, so a guessed name counts only if it replaces the old one.
    const [oldLabel, newLabel] = [before.labels[0]!, after.labels[0]!];
    const isRenamed =
      change === 'changed' && !after.labels.includes(oldLabel) && !before.labels.includes(newLabel);
    const counts = ({ path, term, layer }: ChangedValue): boolean => {
      const [property] = path as [Iri];
      if (property === TYPE) return change === 'changed';
      if (layer === 'stated' || !LABEL_PROPERTIES.includes(property)) return true;
      return isRenamed && property === LABEL && [oldLabel, newLabel].includes(valueOf(term));
    };
    const only = (own: typeof earlier, other: typeof earlier): ChangedValue[] =>
      [...own].flatMap(([key, value]) => (!other.has(key) && counts(value) ? value : []));
    const all = { added: only(later, earlier), removed: only(earlier, later) };
    const { added, removed } = change === 'changed' ? await this.#edited(subject, all) : all;
    const { classes, facts, labels } = is ? after : before;
    if (change === 'changed') {
      if (added.length + removed.length === 0) return undefined;
    } else if (facts.every(({ origin }) => origin === 'mined')) {
      const pages = new Set([...this.delta.pagesOf(subject).values()].flatMap((urls) => [...urls]));
      if (await this.rereading.isOfThing([...pages], labels[0])) return undefined;
    }

    const layers =
      change === 'changed'
        ? [...added, ...removed].map(({ layer }) => layer)
        : facts.map(({ origin }) => layerOf(origin));
    return {
      change,
      thing: this.delta.ownIriOf(subject),
      label: labelIn(is ? this.#after : this.#before, subject),
      classes: classes.filter(({ type }) => type.length <= MAX_TERM_LENGTH).slice(0, MAX_CLASSES),
      layers: [...new Set(layers)],
      added: this.#kept(added, this.#after),
      removed: this.#kept(removed, this.#before),
    };
  }

  /** Leaves out the guesses that came or went although their pages say what they said. */
  async #edited(subject: Iri, all: Sides): Promise<Sides> {
    const pages = this.delta.pagesOf(subject);
    const edited: Sides = { added: [], removed: [] };
    for (const [side, version] of [
      ['added', this.#after],
      ['removed', this.#before],
    ] as const) {
      const name = labelIn(version, subject) ?? subject;
      for (const value of all[side]) {
        const { path, term, layer } = value;
        const words = (isIri(term) && labelIn(version, term)) || valueOf(term);
        const urls = [...(pages.get(path[0]!) ?? [])];
        const isReread = layer === 'mined' && (await this.rereading.isOfValue(urls, name, words, side));
        if (!isReread) edited[side].push(value);
      }
    }
    return edited;
  }

  /** A page only comes and goes. What it says is told by its things. */
  #ofPage(subject: Iri): ThingDifference | undefined {
    const roles = [this.#before, this.#after].map((version) => version.nodeOf(subject).role);
    const [was, is] = roles.map((role) => role === 'page');
    if (was === is || roles.includes('thing')) return undefined;
    return {
      change: is ? 'new' : 'gone',
      thing: subject,
      label: labelIn(is ? this.#after : this.#before, subject),
      classes: [{ type: WEB_PAGE, layer: 'stated' }],
      layers: ['stated'],
      added: NO_VALUES,
      removed: NO_VALUES,
    };
  }

  /** A page has moved if its title went from one address to another, and no third page has that title. */
  #withoutMoves(pages: readonly ThingDifference[]): ThingDifference[] {
    const byTitle = new Map<string | undefined, ThingDifference[]>();
    for (const page of pages) getOrInsert(byTitle, page.label, () => []).push(page);
    return [...byTitle].flatMap(([title, namesakes]) => {
      const [one, other, third] = namesakes;
      if (!title || !other || third || one!.change === other.change) return namesakes;
      const [, second] = this.now.match(undefined, dcterms('title'), literal(title));
      return second ? namesakes : [];
    });
  }

  #kept(all: readonly ChangedValue[], version: SiteVersion): ChangedValues {
    const { values, isCut } = keptOf(all);
    const named = (value: ChangedValue): ChangedValue => {
      const { path, term } = value;
      if (!isIri(term) || path.at(-1) === TYPE || keepsValue(path.at(-1)!)) return value;
      return { ...value, term: this.delta.ownIriOf(term), label: labelIn(version, term) };
    };
    return { values: values.map(named), isCut };
  }
}

function labelIn(version: SiteVersion, subject: Iri): string | undefined {
  const [label] = version.nodeOf(subject).labels;
  return label && shortenedText(label);
}
