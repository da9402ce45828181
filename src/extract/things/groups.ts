/**
 * Sorts a site's pages and items into groups that will be judged as one: the pages of one folder and template,
 * and the items of one path under like headings. Only a sample of each is kept, so memory follows the site's variety.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { hashText } from '../../text/hashing.js';
import { conventionsOf } from '../values/index.js';
import { foldersOf, isFurtherPage, pageKeyOf, resolve, stepsOf } from './addresses.js';
import { readBiography } from './biography.js';
import type { Days } from './calendar.js';
import { daysIn } from './calendar.js';
import { cellsOf, labelIn } from './cells.js';
import type { Setting } from './cues.js';
import { phraseOf, settingOf } from './cues.js';
import { isCited } from './entries.js';
import { isProse } from './outline-reader.js';
import type { Item, Line, Outline } from './outline.js';
import { titlePartsOf } from './outline.js';
import { likenessToPerson } from './people.js';
import { hasWord } from './words.js';

export interface Source {
  readonly url: string;
  readonly outline: Outline;
}

export interface Member extends Source {
  /** Nothing for a whole page. */
  readonly item?: Item;
  readonly setting?: Setting;
}

export interface Group {
  readonly key: string;
  /** Of its pages, or of the pages that hold its items. */
  readonly folders: readonly string[];
  /** For items, the key of their pages' group. */
  readonly pages?: string;
  /** For items, what the key has but for their headings. */
  readonly layout?: string;
  readonly sample: Member[];
  /** Those of the sample's members. */
  readonly lots: number[];
  size: number;
}

export interface KnownPage {
  readonly url: string;
  readonly group: string;
  /** The texts of its outline's `names`. */
  readonly names: readonly string[];
  readonly isListing: boolean;
  readonly translations: readonly string[] | undefined;
}

/** With fewer, chance decides too many of the guesses that are close. */
const SAMPLE_SIZE = 96;
const LINES_IN_LOT = 3;
/** A line in so many groups of pages, and in half of all, is the site's template. */
const FEWEST_TEMPLATE_GROUPS = 3;
const MOST_TEMPLATE_LINES = 40;
const NAMES_TRIED = 4;
/** A page with so many like entries of several lines, and little else, is their list. */
const FEWEST_LISTED = 5;
const LISTED_SHARE = 0.7;
/** With no heading to say what it is, a line this long is no entry. */
const LONG_LINE = 200;
const SHORTEST_CITING_LINE = 12;

export class Survey {
  readonly groups = new Map<string, Group>();
  readonly pages = new Map<string, KnownPage>();
  days: Days = [];
  readonly #lineCounts = new Map<string, number>();
  readonly #titleParts = new Map<string, number>();
  #commonestTitlePart: [part?: string, count?: number] = [];
  #pageCount = 0;
  #pageGroups = 0;
  #homeDepth = Infinity;

  /** Notes a page, but not yet its lists. */
  addPage(source: Source): void {
    const { url, outline } = source;
    const steps = stepsOf(url);
    const folders = foldersOf(steps);
    const pages = pageGroupOf(source);
    // A further page of a list is about no one thing.
    const isFirst = !isFurtherPage(url);
    if (isFirst && !this.groups.has(pages)) this.#countLines(outline);
    if (isFirst) this.#join(pages, { folders }, source);
    this.#countTitle(outline.title);
    const names = isFirst ? outline.names.map(({ text }) => text) : [];
    this.pages.set(pageKeyOf(url), {
      url,
      group: pages,
      names,
      isListing: isListing(outline),
      translations: outline.translations,
    });
    if (steps.length < this.#homeDepth) {
      this.#homeDepth = steps.length;
      this.days = daysIn(outline.lines, conventionsOf(outline.locale));
    }
  }

  /** Notes a page's lists, or the `wanted` ones, and gives the groups that their items have joined. */
  addLists(source: Source, wanted?: ReadonlySet<string>): Set<Group> {
    const { url, outline } = source;
    const place = { folders: foldersOf(stepsOf(url)), pages: pageGroupOf(source) };
    const listed = listedIn(source, wanted);
    return new Set(
      listed.map(({ key, layout, item, setting }) =>
        this.#join(key, { ...place, layout }, { url, outline, item, setting }),
      ),
    );
  }

  isTemplate = (line: Line): boolean => {
    const count = this.#lineCounts.get(fingerprintOf(line)) ?? 0;
    return count >= FEWEST_TEMPLATE_GROUPS && count * 2 > this.#pageGroups;
  };

  /** The page of the site that a link leads to. */
  pageAt(href: string | undefined, { url, outline }: Source): KnownPage | undefined {
    const target = resolve(href, outline.base ?? url);
    return target === undefined || target.includes('#') ? undefined : this.pages.get(pageKeyOf(target));
  }

  pageWith(url: string): KnownPage | undefined {
    return this.pages.get(pageKeyOf(url));
  }

  /** The part that most titles share, if it may be an organisation's name. */
  get organization(): string | undefined {
    const [name, count = 0] = this.#commonestTitlePart;
    if (count < 2 || count * 2 <= this.#pageCount) return undefined;
    const isAcronym = /^\p{Lu}{3}\S*$/u.test(name!);
    return isAcronym || hasWord('organization', name!) ? name : undefined;
  }

  #countTitle(title: string): void {
    this.#pageCount++;
    const parts = titlePartsOf(title);
    for (const part of new Set(parts)) {
      const count = (this.#titleParts.get(part) ?? 0) + 1;
      this.#titleParts.set(part, count);
      if (count > (this.#commonestTitlePart[1] ?? 0)) this.#commonestTitlePart = [part, count];
    }
  }

  #countLines({ lines }: Outline): void {
    this.#pageGroups++;
    const edges = [...lines.slice(0, MOST_TEMPLATE_LINES), ...lines.slice(-MOST_TEMPLATE_LINES)];
    for (const key of new Set(edges.map(fingerprintOf))) {
      this.#lineCounts.set(key, (this.#lineCounts.get(key) ?? 0) + 1);
    }
  }

  #join(key: string, place: Pick<Group, 'folders' | 'pages' | 'layout'>, member: Member): Group {
    const group = getOrInsert(this.groups, key, () => ({ key, ...place, sample: [], lots: [], size: 0 }));
    const { sample, lots } = group;
    group.size++;
    sample.push(member);
    lots.push(lotOf(member));
    if (sample.length > SAMPLE_SIZE) {
      const highest = lots.lastIndexOf(Math.max(...lots));
      sample.splice(highest, 1);
      lots.splice(highest, 1);
    }
    return group;
  }
}

/** The members with the lowest lots are the sample, so a new entry changes one of it at most, wherever it stands. */
function lotOf({ url, outline, item }: Member): number {
  const lines = item ? outline.lines.slice(item.start, Math.min(item.end, item.start + LINES_IN_LOT)) : [];
  return hashText(
    `${url.slice(url.indexOf('/', 'https://'.length))} ${lines.map(({ text }) => text).join()}`,
  );
}

function fingerprintOf({ slot, text, marks }: Line): string {
  return `${slot} ${text} ${marks?.[0]?.href?.startsWith('mailto:') ? marks[0].href : ''}`;
}

/** Where the name stands is enough to tell templates apart. */
export function pageGroupOf({ url, outline: { lines, names } }: Source): string {
  return `/${[...foldersOf(stepsOf(url)), '*'].join('/')} ${names[0] ? lines[names[0].line]!.slot : ''}`;
}

export interface Listed {
  readonly key: string;
  readonly layout: string;
  readonly item: Item;
  readonly setting: Setting;
}

export function listOf(pages: string, path: string): string {
  return `${pages} | ${path}`;
}

/** A page's items, each with the key of its group. `wanted` narrows them to some lists. */
export function listedIn(source: Source, wanted?: ReadonlySet<string>): Listed[] {
  const { url, outline } = source;
  const { lines } = outline;
  const [pages, steps] = [pageGroupOf(source), stepsOf(url)];
  const items = wanted ? outline.items.filter(({ path }) => wanted.has(listOf(pages, path))) : outline.items;
  const settings = new Map<number | undefined, Setting>();
  const runs = new Map<string, Item[]>();
  for (const item of items) getOrInsert(runs, `${item.path} ${item.heading}`, () => []).push(item);
  const ofPeople = new Map([...runs].map(([run, members]) => [run, startWithNames(members, lines)]));
  return items.flatMap((item) => {
    const first = lines[item.start]!;
    const isAlone = item.end - item.start === 1;
    const setting = getOrInsert(settings, item.heading, () => settingOf(item.heading, outline, steps));
    const cited = item.end - item.start <= 2 || first.level || first.marks ? citedFormOf(first) : undefined;
    const form =
      cited ?? (ofPeople.get(`${item.path} ${item.heading}`) ? 'names' : isAlone ? 'line' : 'card');
    if (form === 'line' && !mayBeThing(first, setting)) return [];
    const layout = `${listOf(pages, item.path)} | ${form}`;
    const key = [layout, setting.kinds.join('+'), setting.strength, setting.isOfPage].join(' | ');
    return { key, layout, item, setting };
  });
}

/** One line of no known form says too little, unless a heading says what it is or it has parts. */
function mayBeThing(line: Line, { kinds }: Setting): boolean {
  if (labelIn(line) !== undefined || line.label !== undefined) return false;
  return kinds.length > 0
    ? !kinds.includes('none')
    : line.marks !== undefined && /\d/.test(line.text) && line.text.length < LONG_LINE;
}

const MAY_CITE = /\b(?:19|20)\d\d|["“]| (?:by|von|par|de|por|di|door|van) /;

function citedFormOf(line: Line): string | undefined {
  if (
    line.text.length < SHORTEST_CITING_LINE ||
    (isProse(line) && !line.marks) ||
    !MAY_CITE.test(line.text)
  ) {
    return undefined;
  }
  const [cell] = cellsOf(line);
  return cell && isCited(cell) ? cell.slot.split('>')[0] : undefined;
}

const STARTS_LIKE_NAME = /^\p{Lu}[\p{L}.'’-]* \p{Lu}/u;

/** Keeps a list of people apart from the other lists of a site that have the same markup. */
function startWithNames(run: readonly Item[], lines: readonly Line[]): boolean {
  const tried = run.slice(0, NAMES_TRIED).map(({ start }) => lines[start]!);
  if (tried.filter(({ text }) => STARTS_LIKE_NAME.test(text)).length * 2 <= tried.length) return false;
  const likeness = tried.map((line) =>
    likenessToPerson(readBiography(line.text)?.name ?? cellsOf(line)[0]?.text ?? ''),
  );
  return (
    likeness.includes('likely') && likeness.filter((each) => each === 'unlikely').length * 2 < tried.length
  );
}

/** Its entries link to their pages, unless it has a name such as "Games from A to C". */
function isListing({ items, lines, names: [name] }: Outline): boolean {
  const namesKind = name !== undefined && phraseOf(name.text).names.length > 0;
  const leadsOn = ({ marks }: Line): boolean =>
    marks?.some(({ href }) => href && !href.startsWith('#')) ?? false;
  const runs = new Map<string, { count: number; lines: number }>();
  for (const { path, start, end } of items) {
    const isEntry = end - start > 1 && (namesKind || lines.slice(start, start + 2).some(leadsOn));
    if (!isEntry) continue;
    const run = getOrInsert(runs, path, () => ({ count: 0, lines: 0 }));
    run.count++;
    run.lines += end - start;
  }
  return [...runs.values()].some(
    (run) => run.count >= FEWEST_LISTED && run.lines > LISTED_SHARE * lines.length,
  );
}
