/** Compares a provider's things before and after some entries of the log. The work follows the things that they touch. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { LABEL_PROPERTIES } from '../../rdf/labels.js';
import type { Iri, Term } from '../../rdf/term.js';
import { isIri, literal, valueOf } from '../../rdf/term.js';
import { dcterms, rdf, rdfs, schema } from '../../rdf/vocabulary.js';
import type { GraphChange } from '../../store/change-log.js';
import type { ChangedValue, ChangedValues, ListedDifference, ThingDifference } from '../../store/thing-changes.js';
import type { Intake } from '../follower/intake.js';
import { keepsValue } from '../identity/kept-values.js';
import { keptOf, MAX_TERM_LENGTH, shortenedText } from './bounds.js';
import { FactDelta } from './fact-delta.js';
import { bestOf, ProviderFacts } from './provider-facts.js';
import { isHousekeeping, layerOf, SiteVersion } from './site-version.js';

export interface Differences {
  /** The last commit that they cover. */
  readonly logNumber: number;
  /** In reading order. */
  readonly listed: readonly ListedDifference[];
  /** The IRIs under which earlier changes may have what is now withdrawn, each with its thing's IRI now. */
  readonly revised: ReadonlyMap<Iri, Iri>;
}

const NO_VALUES: ChangedValues = { values: [], isCut: false };
const READING_ORDER = ['new', 'changed', 'gone'];
/** Real things have a few classes, with a few above each. */
const MAX_CLASSES = 10;
const MAX_LISTS = 40;
const [TYPE, LABEL, WEB_PAGE] = [rdf('type'), rdfs('label'), schema('WebPage')];

export function differencesOf(
  providerId: string,
  changes: readonly GraphChange[],
  intake: Intake,
  snapshot: Snapshot,
): Omit<Differences, 'logNumber'> {
  const delta = new FactDelta(providerId, changes, intake);
  const now = new ProviderFacts(snapshot, providerId);
  const differences = new Comparison(delta, now).differences();
  const revised = new Map<Iri, Iri>();
  for (const { change, thing } of differences) if (change !== 'new') revised.set(thing, thing);
  for (const [former, thing] of delta.formerSubjects) revised.set(former, thing);
  const listsOf = ({ classes }: ThingDifference): Iri[] => {
    const own = classes.map(({ type }) => type);
    return [...new Set([...own, ...own.flatMap((type) => [...now.above(type)])])].slice(0, MAX_LISTS);
  };
  return {
    listed: differences.sort(inReadingOrder).map((difference) => [difference, listsOf(difference)]),
    revised,
  };
}

class Comparison {
  readonly #before: SiteVersion;
  readonly #after: SiteVersion;

  constructor(
    private readonly delta: FactDelta,
    private readonly now: ProviderFacts,
  ) {
    this.#before = new SiteVersion((subject) => delta.before(subject, now), now);
    this.#after = new SiteVersion(
      (subject) => Array.from(now.about(subject), ([triple, origins]) => ({ triple, origin: bestOf(origins)! })),
      now,
    );
  }

  differences(): ThingDifference[] {
    const subjects = [...this.#touched()].filter(isIri).filter(({ length }) => length <= MAX_TERM_LENGTH);
    const things = subjects.flatMap((subject) => this.#ofThing(subject) ?? []);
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

  #ofThing(subject: Iri): ThingDifference | undefined {
    const [before, after] = [this.#before.nodeOf(subject), this.#after.nodeOf(subject)];
    const [was, is] = [before.role === 'thing', after.role === 'thing'];
    if (!was && !is) return undefined;
    const change = was && is ? 'changed' : is ? 'new' : 'gone';
    const earlier = was ? this.#before.valuesOf(subject) : new Map<string, ChangedValue>();
    const later = is ? this.#after.valuesOf(subject) : new Map<string, ChangedValue>();

    // Each list of authors may spell a name in another way, so a guessed name counts only if it replaces the old one.
    const [oldLabel, newLabel] = [before.labels[0]!, after.labels[0]!];
    const isRenamed = change === 'changed' && !after.labels.includes(oldLabel) && !before.labels.includes(newLabel);
    const counts = ({ path, term, layer }: ChangedValue): boolean => {
      const [property] = path as [Iri];
      if (property === TYPE) return change === 'changed';
      if (layer === 'stated' || !LABEL_PROPERTIES.includes(property)) return true;
      return isRenamed && property === LABEL && [oldLabel, newLabel].includes(valueOf(term));
    };
    const only = (own: typeof earlier, other: typeof earlier): ChangedValue[] =>
      [...own].flatMap(([key, value]) => (!other.has(key) && counts(value) ? value : []));
    const [added, removed] = [only(later, earlier), only(earlier, later)];
    if (change === 'changed' && added.length + removed.length === 0) return undefined;

    const { classes, facts } = is ? after : before;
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

/** What has most to say comes first: a paper before its authors. */
function inReadingOrder(one: ThingDifference, other: ThingDifference): number {
  const sizeOf = ({ added, removed }: ThingDifference): number => added.values.length + removed.values.length;
  return (
    READING_ORDER.indexOf(one.change) - READING_ORDER.indexOf(other.change) ||
    sizeOf(other) - sizeOf(one) ||
    ((one.label ?? one.thing) < (other.label ?? other.thing) ? -1 : 1)
  );
}
