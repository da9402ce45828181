/**
 * Finds a thing again on the translation of its page, so that it can be given both names.
 * Entries are paired as in Bram Cohen's patience diff: first by what only one entry on each page has, such as a link
 * or a time, and then by their places between such pairs.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { neutralKeyOf, resolve } from './addresses.js';
import type { KnownPage, Source, Survey } from './groups.js';
import type { Found } from './page-things.js';

/** A thing as the first of a page's translations has it. */
export interface Original {
  readonly name: string;
  /** Its page or anchor. */
  readonly home: string | undefined;
}

interface Entry extends Original {
  readonly kind: string;
  /** What translating leaves as it is, the most telling first. */
  readonly traits: readonly (string | undefined)[];
}

/** Places count only where so many of the entries were paired without them. */
const PAIRED_BY_TRAITS = 0.5;
/** Fewer digits may be a place in a list that is sorted by name. */
const FEWEST_DIGITS = 4;

/** Is given the pages in the order of their addresses. */
export class Translations {
  readonly #firsts = new Map<KnownPage, KnownPage>();
  readonly #entries = new Map<KnownPage, readonly Entry[] | undefined>();

  constructor(private readonly survey: Survey) {
    const seen = new Set<KnownPage>();
    const byNeutralKey = new Map<string, KnownPage>();
    for (const page of survey.pages.values()) {
      const namesake = getOrInsert(byNeutralKey, neutralKeyOf(page.url), () => page);
      // Some sites give their home pages as the translations of every page, so both pages must say so.
      const named = this.#namedBy(page).find(
        (other) => seen.has(other) && this.#namedBy(other).includes(page),
      );
      const earlier = named ?? namesake;
      const first = this.#firsts.get(earlier) ?? earlier;
      seen.add(page);
      if (first === page) continue;
      this.#firsts.set(page, first);
      this.#entries.set(first, undefined);
    }
  }

  originalsOf(source: Source, things: readonly Found[]): Map<Found, Original> {
    const page = this.survey.pageWith(source.url)!;
    const entries = (): Entry[] => things.map((found) => entryOf(found, source));
    if (this.#entries.has(page)) this.#entries.set(page, entries());
    const theirs = this.#entries.get(this.#firsts.get(page)!);
    const originals = new Map<Found, Original>();
    if (!theirs) return originals;
    const ours = entries();
    const foundAs = new Map(ours.map((entry, index) => [entry, things[index]!]));
    for (const kind of new Set(ours.map((entry) => entry.kind))) {
      const ofKind = (all: readonly Entry[]): Entry[] => all.filter((entry) => entry.kind === kind);
      for (const [one, other] of pairsOf(ofKind(ours), ofKind(theirs))) {
        originals.set(foundAs.get(one)!, other);
      }
    }
    return originals;
  }

  #namedBy({ translations = [] }: KnownPage): KnownPage[] {
    return translations.flatMap((url) => this.survey.pageWith(url) ?? []);
  }
}

function entryOf({ plan, name, item, own, href }: Found, { url, outline }: Source): Entry {
  const kind = plan.group.kind!;
  if (!item) return { kind: `${kind} of the page`, name, home: url, traits: ['page'] };
  const link = resolve(href, outline.base ?? url);
  const isAway = link !== undefined && new URL(link).host !== new URL(url).host;
  const lines = outline.lines.slice(item.start, item.end);
  const digits = lines
    .flatMap(({ text }) => text.match(/\d+/g) ?? [])
    .sort()
    .join(' ');
  const mail = lines.flatMap(({ marks = [] }) => marks).find((mark) => mark.href?.startsWith('mailto:'));
  return {
    kind,
    name,
    home: own?.page.url ?? (item.anchor && `${url}#${item.anchor}`),
    traits: [
      name,
      link && neutralKeyOf(link) + new URL(link).hash,
      mail?.href,
      // A home page elsewhere may have a page for each language.
      isAway ? new URL('.', link).href : undefined,
      isAway ? new URL(link).host : undefined,
      digits.length >= FEWEST_DIGITS ? digits : undefined,
    ],
  };
}

function pairsOf(ours: readonly Entry[], theirs: readonly Entry[]): [Entry, Entry][] {
  const places = new Map<number, number>();
  const taken = new Set<number>();
  for (const rank of ours[0]!.traits.keys()) {
    const others = solePlacesIn(theirs, rank);
    for (const [trait, place] of solePlacesIn(ours, rank)) {
      const other = others.get(trait);
      if (other === undefined || places.has(place) || taken.has(other)) continue;
      places.set(place, other);
      taken.add(other);
    }
  }
  const posts: [number, number][] = [
    [-1, -1],
    ...[...places].sort(([one], [other]) => one - other),
    [ours.length, theirs.length],
  ];
  const isInOrder = posts.every(([, other], index) => index === 0 || other > posts[index - 1]![1]);
  if (isInOrder && places.size >= PAIRED_BY_TRAITS * ours.length) {
    for (const [index, [end, otherEnd]] of posts.entries()) {
      const [start, otherStart] = posts[index - 1] ?? [end, otherEnd];
      if (end - start !== otherEnd - otherStart) continue;
      for (let step = 1; start + step < end; step++) places.set(start + step, otherStart + step);
    }
  }
  return [...places].map(([place, other]) => [ours[place]!, theirs[other]!]);
}

/** The values of a trait that only one entry has, with that entry's place. */
function solePlacesIn(entries: readonly Entry[], rank: number): Map<string, number> {
  const places = new Map<string, number[]>();
  for (const [place, { traits }] of entries.entries()) {
    if (traits[rank]) getOrInsert(places, traits[rank], () => []).push(place);
  }
  return new Map(
    [...places].flatMap(([trait, all]) => (all.length === 1 ? [[trait, all[0]!] as const] : [])),
  );
}
