/**
 * Decides which of one provider's mentions are one thing: by decisions, keys, equal names and then variants of names.
 * It is a pure function of their evidence. Stated mentions are settled first, so no guess can join or part them.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { discountArchives } from './archives.js';
import type { Key, Pair, Reason } from './clusters.js';
import {
  Cluster,
  familiesOf,
  haveCompatibleNames,
  holdersOf,
  overlapping,
  partsOf,
  reasonOfKey,
  rootsOf,
  sharedKeysOf,
} from './clusters.js';
import { FullerNames, inOrderOfFullness, isTooThin, MAX_CANDIDATES } from './fuller-names.js';
import { shortensJournal } from './journal-names.js';
import type { Marks } from './marks.js';
import {
  ABSENT,
  ABSOLUTE,
  deleteMark,
  differenceOf,
  FIRM,
  firstOf,
  marksIn,
  MINED,
  schemeOf,
  sharedValue,
  STATED,
  STRONG,
  valuesOf,
  WEAK,
} from './marks.js';
import { hasOnlyInitials, isWholeName, stemsOf } from './names.js';

export interface Evidenced {
  readonly evidence: string;
  /** Orders members with equal evidence. */
  readonly iri: string;
}

export interface Resolution<Member> {
  readonly entities: readonly (readonly Member[])[];
  readonly joins: readonly Pair<Member>[];
  readonly doubts: readonly Pair<Member>[];
}

/** A queue is for people, who would never get through more. */
export const MAX_DOUBTS = 3;
/** What is said to be the main subject of more pages than this is the site's owner. */
const MAX_HOMES = 3;
/** One person or organisation has one of each. */
const SINGLE_KEYS = ['orcid', 'ror', 'wikidata'];
const JOINED_BY_OWN_RULES = new Set(['same', 'short', 'initials']);
/** One thing may well have two of these, so namesakes that differ in nothing else are worth a look. */
const DOUBTFUL_DIFFERENCE = /^(?:home|slug|archive|anchor|email|id|street|phone)/;

export function resolve<Member extends Evidenced>(members: readonly Member[]): Resolution<Member> {
  return new Resolver(members).resolve();
}

/** Whatever `resolve` could join to a mention has one of these too. */
export function blocksOf(marks: Marks): string[] {
  const blocks: string[] = [];
  for (const [scheme, values] of marks) {
    const isName = scheme === 'name' || scheme === 'alias' || scheme === 'title';
    if (!isName && !schemeOf(scheme).joins && !JOINED_BY_OWN_RULES.has(scheme)) continue;
    for (const value of values) blocks.push(isName ? plainly(value) : scheme + value);
  }
  const people = valuesOf(marks, 'kind').has('person') ? valuesOf(marks, 'name') : [];
  return [...new Set([...blocks, ...[...people].flatMap(stemsOf)])];
}

/** Whether two mentions with just this evidence are one thing. */
export function identifies(marks: Marks): boolean {
  return (
    !isTorn(marks) && marks.has('kind') && [...valuesOf(marks, 'name')].some((name) => isTelling(marks, name))
  );
}

/** Whether the name alone may join it to another. */
function isTelling(marks: Marks, name: string): boolean {
  const kinds = valuesOf(marks, 'kind');
  if (kinds.has('person')) return isWholeName(name) && !hasOnlyInitials(name);
  // Nobody knows whether the names of an unknown class's members tell them apart.
  return /\p{L}/u.test(name) && ![...kinds].some((kind) => kind.startsWith('<'));
}

/** It has two values of what one thing has one of. */
export function isTorn(marks: Marks): boolean {
  return !marks.has('same') && SINGLE_KEYS.some((scheme) => valuesOf(marks, scheme).size > 1);
}

function plainly(name: string): string {
  return name.replace(/[ -]/g, '');
}

class Resolver<Member extends Evidenced> {
  readonly #all: Cluster<Member>[];
  readonly #joins: Pair<Member>[] = [];
  readonly #doubts: Pair<Cluster<Member>>[] = [];
  /** They claim the keys of two, and join nobody. */
  readonly #torn = new Set<Cluster<Member>>();

  constructor(members: readonly Member[]) {
    const sorted = members.toSorted((one, other) =>
      (one.evidence === other.evidence ? one.iri < other.iri : one.evidence < other.evidence) ? -1 : 1,
    );
    this.#all = sorted.map((member) => new Cluster(member, marksIn(member.evidence)));
  }

  resolve(): Resolution<Member> {
    for (const [id, holders] of holdersOf(this.#all, 'same')) {
      this.#joinAll(holders, { rule: 'decision', evidence: `the decision ${id}` });
    }
    for (const standing of [STATED, MINED, ABSENT]) {
      const roots = rootsOf(this.#all);
      if (!roots.some((root) => root.standing === standing)) continue;
      roots.forEach((root, place) => {
        if (root.standing < standing) root.marks.set('settled', new Set([String(place)]));
      });
      const open = (): Cluster<Member>[] =>
        rootsOf(roots).filter((root) => root.standing <= standing && !this.#torn.has(root));
      this.#findTorn(
        open().filter((root) => root.standing === standing),
        open(),
      );
      for (const key of sharedKeysOf(open())) this.#joinByKey(key);
      for (const { marks } of open()) {
        if (valuesOf(marks, 'home').size > MAX_HOMES) {
          ['home', 'slug'].forEach((scheme) => marks.delete(scheme));
        }
      }
      discountArchives(open().flatMap((root) => (root.is('person') ? [root.marks] : [])));
      this.#joinByNames(open());
      this.#joinVariants(open().filter((root) => root.is('person') && root.marks.has('name')));
      this.#joinOtherNames(open());
      this.#joinShortForms(open());
      this.#joinJournals(open());
    }
    return {
      entities: rootsOf(this.#all).map(({ members }) => members),
      joins: this.#joins,
      doubts: this.#open(),
    };
  }

  /** Those that have one key of one thing and another of another. What is itself suspect is no witness. */
  #findTorn(newcomers: readonly Cluster<Member>[], all: readonly Cluster<Member>[]): void {
    for (const cluster of newcomers) if (isTorn(cluster.marks)) this.#torn.add(cluster);
    const personal = sharedKeysOf(all).filter(
      ({ scheme }) => scheme === 'email' || SINGLE_KEYS.includes(scheme),
    );
    const keysOf = new Map<Cluster<Member>, Key<Member>[]>();
    for (const key of personal) {
      for (const holder of key.holders) getOrInsert(keysOf, holder, () => []).push(key);
    }

    const isBridge = (cluster: Cluster<Member>, ignored: ReadonlySet<Cluster<Member>>): boolean => {
      const keys = keysOf.get(cluster) ?? [];
      if (keys.length < 2 || cluster.marks.has('same')) return false;
      const witnesses = keys.flatMap(({ scheme, holders }) => {
        const others = holders
          .slice(0, MAX_CANDIDATES)
          .filter((holder) => holder !== cluster && !ignored.has(holder));
        // An office's address is nobody's key.
        return familiesOf(others).length === 1 ? [{ scheme, marks: others[0]!.marks }] : [];
      });
      return witnesses.some((one) => witnesses.some((other) => areTwo(one, other)));
    };
    const suspects = newcomers.filter((cluster) => isBridge(cluster, this.#torn));
    const ignored = new Set([...this.#torn, ...suspects]);
    for (const suspect of suspects) if (isBridge(suspect, ignored)) this.#torn.add(suspect);
    for (const key of personal) {
      const [torn, sound] = [true, false].map((is) =>
        key.holders.find((each) => this.#torn.has(each) === is),
      );
      if (torn && sound) this.#doubt(torn, sound, reasonOfKey(key), "but also somebody else's key");
    }
  }

  #joinByKey(key: Key<Member>): void {
    const { scheme, value, strength } = key;
    const holders = rootsOf(key.holders).filter(({ marks }) => marks.has('kind') || marks.has('name'));
    let families = scheme.startsWith('field') || scheme === 'copy' ? [holders] : familiesOf(holders);
    if (families.length > 1 && strength >= STRONG) {
      this.#doubt(families[0]![0]!, families[1]![0]!, reasonOfKey(key), 'but unlike names');
    }
    if (families.length > 1 && (scheme === 'email' || strength === WEAK)) {
      for (const { marks } of holders) deleteMark(marks, scheme, value);
      return;
    }
    // A library and its shop have one home page and nearly one name.
    if (strength === WEAK && !holders.every((holder) => holder.is('person'))) {
      families = [...holdersOf(holders, 'name').values()];
    }
    for (const family of families) {
      for (const part of partsOf(rootsOf(family), strength)) this.#joinAll(part, reasonOfKey(key));
    }
  }

  #joinByNames(clusters: readonly Cluster<Member>[]): void {
    const groups = new Map<string, { name: string; holders: Cluster<Member>[] }>();
    for (const [name, holders] of [...holdersOf(clusters, 'name')].sort(([a], [b]) => (a < b ? -1 : 1))) {
      const group = getOrInsert(groups, plainly(name), () => ({ name, holders: [] }));
      for (const holder of holders) if (isTelling(holder.marks, name)) group.holders.push(holder);
    }
    for (const { name, holders } of groups.values()) {
      if (holders.length < 2) continue;
      const reason: Reason = { rule: 'name', evidence: `the same name, "${name}"` };
      const parts = partsOf(withoutLooseRows(rootsOf(holders), name), WEAK);
      for (const part of parts) this.#joinAll(part, reason);
      if (parts.length > 1) this.#sortNamesakes(rootsOf(parts.flat()), reason);
    }
  }

  /** Namesakes that write with the same people are one, unless that would join two that differ. */
  #sortNamesakes(namesakes: readonly Cluster<Member>[], reason: Reason): void {
    for (const circle of overlapping(namesakes, 'with')) {
      if (partsOf(circle, WEAK).length === 1) this.#joinAll(circle, byCoAuthors(reason));
    }
    const left = rootsOf(namesakes);
    left.forEach((cluster, place) =>
      this.#queue(cluster, left.slice(place + 1, place + MAX_CANDIDATES), reason),
    );
  }

  /** Fuller names come first, and each of the others joins the one before it that it fits. */
  #joinVariants(people: readonly Cluster<Member>[]): void {
    const fuller = new FullerNames<Member>();
    for (const { person, name } of inOrderOfFullness(people)) {
      const candidates = fuller.fitting(name);
      const reason: Reason = { rule: 'variant', evidence: `"${name}" is a form of the name` };
      const thin = candidates?.filter((candidate) => isTooThin({ person, name }, candidate)) ?? [];
      const others = candidates?.filter((candidate) => !thin.includes(candidate));
      // A thin candidate is still a rival to another full name, but not to the same initials.
      const isOpen = others?.some(({ marks }) => !valuesOf(marks, 'name').has(name));
      const isPlaced = !others || this.#attach(person.root, isOpen ? candidates! : others, reason);
      if (!isOpen) this.#queue(person.root, thin, reason, 'but it may be read otherwise');
      if (!isPlaced || !hasOnlyInitials(name)) fuller.add(name, person);
    }
  }

  /** A name that another has as its second name, or as its title without the subtitle. */
  #joinOtherNames(clusters: readonly Cluster<Member>[]): void {
    for (const scheme of ['alias', 'title']) {
      const holders = holdersOf(clusters, scheme);
      for (const cluster of holders.size > 0 ? clusters : []) {
        for (const name of [...valuesOf(cluster.marks, 'name')].sort()) {
          const { root } = cluster;
          const found = holders.get(name)?.slice(0, MAX_CANDIDATES) ?? [];
          const fitting = rootsOf(found).filter(({ marks }) =>
            scheme === 'title' ? sharedValue(marks, root.marks, 'author') : root.marks.has('kind'),
          );
          this.#attach(root, fitting, { rule: 'variant', evidence: `"${name}" is another name of it` });
        }
      }
    }
  }

  #joinShortForms(clusters: readonly Cluster<Member>[]): void {
    for (const [, holders] of [...holdersOf(clusters, 'short')].sort(([a], [b]) => (a < b ? -1 : 1))) {
      for (const part of partsOf(rootsOf(holders), FIRM)) {
        this.#joinAll(part, { rule: 'variant', evidence: "the site's text uses it as a short form" });
      }
    }
  }

  /** Fuller names come first, so that the short forms of one journal are no rivals. */
  #joinJournals(clusters: readonly Cluster<Member>[]): void {
    for (const [, holders] of [...holdersOf(clusters, 'initials')].sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (holders.length > MAX_CANDIDATES) continue;
      const named = [...holdersOf(holders, 'name')].sort(
        ([a], [b]) => b.length - a.length || (a < b ? -1 : 1),
      );
      for (const [name, bearers] of named) {
        const fuller = named.flatMap(([other, theirs]) => (shortensJournal(name, other) ? theirs : []));
        const reason: Reason = { rule: 'variant', evidence: `"${name}" is a short form of the name` };
        for (const bearer of bearers) this.#attach(bearer.root, rootsOf(fuller), reason);
      }
    }
  }

  /** Joins the one candidate that fits, or the one that has a co-author in common. Tells whether any fits. */
  #attach(cluster: Cluster<Member>, candidates: readonly Cluster<Member>[], reason: Reason): boolean {
    const others = candidates.filter(
      (other) => other !== cluster && !wroteTogether(cluster.marks, other.marks),
    );
    const fitting = others.filter(({ marks }) => !differenceOf(cluster.marks, marks, WEAK));
    const colleagues = fitting.filter(({ marks }) => sharedValue(cluster.marks, marks, 'with'));
    if (fitting.length === 1) this.#joinAll([fitting[0]!, cluster], reason);
    else if (colleagues.length === 1) this.#joinAll([colleagues[0]!, cluster], byCoAuthors(reason));
    else this.#queue(cluster, others, reason);
    return fitting.length > 0;
  }

  /** Queues the candidates that differ in nothing, or only in what one thing may have two of. */
  #queue(
    cluster: Cluster<Member>,
    candidates: readonly Cluster<Member>[],
    reason: Reason,
    otherwise = 'but others fit as well',
  ): void {
    let count = 0;
    for (const other of candidates) {
      if (differenceOf(cluster.marks, other.marks, WEAK, true)) continue;
      const difference = differenceOf(cluster.marks, other.marks, WEAK);
      if (difference && !DOUBTFUL_DIFFERENCE.test(difference)) continue;
      const objection = difference ? `but another ${schemeOf(difference).words}` : otherwise;
      this.#doubt(cluster, other, reason, objection);
      if (++count === MAX_DOUBTS) return;
    }
  }

  #joinAll(clusters: readonly Cluster<Member>[], reason: Reason): void {
    const [first] = clusters;
    for (const other of clusters) {
      if (first!.join(other)) this.#joins.push({ one: first!.first, other: other.first, ...reason });
    }
  }

  #doubt(one: Cluster<Member>, other: Cluster<Member>, { rule, evidence }: Reason, objection: string): void {
    if (one.standing === ABSENT || other.standing === ABSENT) return;
    this.#doubts.push({ one, other, rule, evidence: `${evidence}, ${objection}` });
  }

  /** The doubts that later steps and decisions have left, each once. */
  #open(): Pair<Member>[] {
    const partners = new Map<Cluster<Member>, Cluster<Member>[]>();
    const partnersOf = ({ root }: Cluster<Member>): Cluster<Member>[] =>
      getOrInsert(partners, root, () => []);
    return this.#doubts.flatMap(({ one, other, ...reason }) => {
      if (one.root === other.root || partnersOf(one).includes(other.root)) return [];
      if (Math.max(partnersOf(one).length, partnersOf(other).length) >= MAX_DOUBTS) return [];
      if (isDecidedApart(one.root.marks, other.root.marks)) return [];
      partnersOf(one).push(other.root);
      partnersOf(other).push(one.root);
      return [{ one: one.first, other: other.first, ...reason }];
    });
  }
}

export function isDecidedApart(one: Marks, other: Marks): boolean {
  return differenceOf(one, other, ABSOLUTE, true) !== undefined;
}

/** Whether the holders of two keys are two things. */
function areTwo(one: { scheme: string; marks: Marks }, other: typeof one): boolean {
  if (!haveCompatibleNames(one.marks, other.marks) || differenceOf(one.marks, other.marks, WEAK, true)) {
    return true;
  }
  const areAddresses = one.scheme === 'email' && other.scheme === 'email';
  const shares = (scheme: string): boolean => sharedValue(one.marks, other.marks, scheme) !== undefined;
  return areAddresses && !['email', ...SINGLE_KEYS].some(shares);
}

function wroteTogether(one: Marks, other: Marks): boolean {
  const lists = (author: Marks, names: Marks): boolean =>
    [...valuesOf(author, 'beside')].some((name) => valuesOf(names, 'name').has(name));
  return lists(one, other) || lists(other, one);
}

function byCoAuthors({ evidence }: Reason): Reason {
  return { rule: 'co-authors', evidence: `${evidence}, and a co-author in common` };
}

/**
 * "Lisbon" in the one table of cities is the Lisbon of the text, but "Rent" in a table for each city is not one thing.
 * Nor is a single word in a table of films the city that is called so.
 */
function withoutLooseRows<Member>(group: readonly Cluster<Member>[], name: string): Cluster<Member>[] {
  const isUnknown = ({ marks }: Cluster<Member>): boolean => !marks.has('kind');
  const rows = group.filter(({ marks }) => !marks.has('kind') && marks.has('row') && !marks.has('home'));
  const loose = new Set(rows.length > 1 ? rows : []);
  const kept = group.filter((cluster) => !loose.has(cluster));
  if (isWholeName(name) || kept.every(isUnknown)) return kept;
  return kept.filter((cluster) => !isUnknown(cluster) || isBareName(cluster.marks));
}

function isBareName(marks: Marks): boolean {
  return !marks.has('class') && firstOf(marks, 'spelling') === 'capital';
}
