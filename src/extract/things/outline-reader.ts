/**
 * Makes a page's outline. Whatever repeats is an item: an element whose path others share, a heading with what
 * follows it, or one of several lines of a paragraph. Items nest, and only their meaning decides which are things.
 */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Triple } from '../../rdf/term.js';
import { textOf } from '../page-model/text.js';
import type { Page } from '../page.js';
import { localeOf } from '../values/index.js';
import { resolve } from './addresses.js';
import type { Box } from './line-reader.js';
import { LineReader, Path } from './line-reader.js';
import type { Item, Line, Outline, PageName } from './outline.js';
import { BOLD_LEVEL, tagOf, TIMETABLE, titlePartsOf } from './outline.js';
import { readAuthors } from './people.js';
import { statedIn } from './stated.js';
import { isListed, meaningsOf, plainOf } from './words.js';

/** Of running text, the start is enough for a description. */
const KEPT_PROSE = 300;
/** A citation may have hundreds of authors. */
const LONGEST_LINE = 4000;
const MAY_BE_CITATION = /^.{0,50}?[,;&].{0,50}?[,;(&]|\b(?:19|20)\d\d\b/;
const RUNNING_WORDS = /(?: [a-zà-ÿ]+){5}/;
const OPENING_LENGTH = 60;
/** More lines than this are a part of the page, and no entry of a list. */
const MOST_ITEM_LINES = 120;
const FEWEST_BROKEN_LINES = 2;
const FEWEST_CARDS = 4;
const NAME_CANDIDATES = 3;
const LONGEST_NAME = 300;
/** A line that is no heading may be the name only if the title starts with so much of it. */
const TITLE_START_LENGTH = 8;
/** The points of a line that repeats a part of the title. */
const ECHO = { ofFirstPart: 10, ofOtherPart: 7 };
/** Lines without a level rank below the headings. */
const RANK = { plain: 9, listItem: 12 };
const MOST_TRANSLATIONS = 30;
const LINK_HOME = /^(?:https?:\/\/[^/]+)?\/?(?:index\.\w+)?$|^(?:\.\.?\/)+(?:index\.\w+)?$/;
const SAME_AUTHORS = /^(?:[—–]{2,}|[-_]{3,})(?=[.,:]? \S.{20})/;

export interface ReadPage {
  readonly outline: Outline;
  /** The elements that hold the outline's lines. */
  readonly boxes: readonly Box[];
}

/** `markup` is what the page states in JSON-LD and the like. */
export function readOutline(page: Page, markup: readonly Triple[] = []): ReadPage {
  const reader = new LineReader();
  reader.read(page.root, new Path(''));
  const { boxes } = reader;
  const lines = withRepeatedAuthors(reader.lines).map(shortened);
  // A logo heads nothing.
  for (const line of lines) if (leadsHome(line)) line.level = undefined;
  const titleElement = page.elements.find(({ name }) => name === 'title');
  const title = titleElement ? textOf(titleElement).slice(0, LONGEST_NAME) : '';
  const repeated = repeatedIn(boxes, lines);
  const items = [...repeated, ...sectionsIn(boxes, lines, repeated), ...brokenLinesIn(reader)].sort(
    (one, other) => one.start - other.start || other.end - one.end,
  );
  placeUnderHeadings(items, lines);
  const names = namesIn(lines, title, repeated);
  const outline = {
    title,
    locale: localeOf(page),
    base: page.baseUrl === page.url ? undefined : page.baseUrl,
    lines,
    items,
    names,
    translations: translationsOf(page),
    stated: statedIn(markup, names),
  };
  return { outline, boxes };
}

export function isProse({ text }: Pick<Line, 'text'>): boolean {
  if (text.length < OPENING_LENGTH * 2) return false;
  return !MAY_BE_CITATION.test(text) || RUNNING_WORDS.test(text.slice(0, OPENING_LENGTH));
}

/** With a picture, a heading that is such a link is a card by itself. */
function leadsOn({ marks, text }: Line): boolean {
  return (
    marks?.some(({ href, start, end }) => href && !href.startsWith('#') && end - start === text.length) ??
    false
  );
}

function leadsHome({ marks }: Line): boolean {
  return marks?.some(({ href }) => href !== undefined && LINK_HOME.test(href)) ?? false;
}

/** Some bibliographies put dashes for the authors of the entry before. */
function withRepeatedAuthors(lines: Line[]): Line[] {
  for (const [index, line] of lines.entries()) {
    const dashes = SAME_AUTHORS.exec(line.text)?.[0];
    if (!dashes) continue;
    const before = lines.slice(Math.max(0, index - MOST_ITEM_LINES), index);
    const cited = before.findLast(({ slot }) => slot === line.slot)?.text ?? '';
    const authors = cited.slice(0, readAuthors(cited)?.end ?? 0).replace(/\.$/, '');
    if (authors === '') continue;
    const moved = (at: number): number => at && at + authors.length - dashes.length;
    const marks = line.marks?.map((mark) => ({ ...mark, start: moved(mark.start), end: moved(mark.end) }));
    lines[index] = { ...line, text: authors + line.text.slice(dashes.length), marks };
  }
  return lines;
}

function shortened(line: Line): Line {
  const { text, marks } = line;
  if (text.length <= KEPT_PROSE) return line;
  const isCut = isProse(line) && marks?.[0]?.start !== 0 && !/^["“]/.test(text);
  const length = isCut ? KEPT_PROSE : LONGEST_LINE;
  if (text.length <= length) return line;
  return { ...line, text: `${text.slice(0, length)}…`, marks: marks?.filter(({ end }) => end <= length) };
}

function repeatedIn(boxes: readonly Box[], lines: readonly Line[]): Item[] {
  const items: Item[] = [];
  for (const { element, path, start, end, hasImage, isTimetableCell } of boxes) {
    const { name, attribs } = element;
    const isEntry = name === 'li' || name === 'article' || isTimetableCell;
    if ((path.count < 2 && !isEntry) || end - start > MOST_ITEM_LINES) continue;
    if ((name === 'td' || name === 'th') && !isTimetableCell && end - start === 1) continue;
    const first = lines[start]!;
    const isAlone = end - start === 1;
    const isHeading = first.level! < BOLD_LEVEL && !(hasImage && leadsOn(first));
    if (isAlone && (first.text === '' || isHeading || first.text.endsWith('…'))) continue;
    if (name === 'ul' || name === 'ol' || name === 'tbody') continue;
    // A wrapper adds nothing to the one element that it holds, but for an image or an anchor.
    const inner = items.at(-1);
    const isWrapper = inner?.start === start && inner.end === end;
    const anchor = attribs.id ?? (isWrapper ? inner.anchor : anchorIn(element));
    const ownPath = isTimetableCell ? TIMETABLE.path : path.slot;
    if (isWrapper) items.pop();
    items.push({
      start,
      end,
      path: isWrapper ? inner.path : ownPath,
      anchor,
      hasImage: hasImage || undefined,
    });
  }
  return items;
}

function anchorIn(element: Element): string | undefined {
  const first = element.children.find(isTag);
  return first?.attribs.id ?? (first?.name === 'a' ? first.attribs.name : undefined);
}

/** Each heading with what follows it, unless a repeated element holds just that. */
function sectionsIn(boxes: readonly Box[], lines: readonly Line[], repeated: readonly Item[]): Item[] {
  const limits = new Map<number, number>();
  const anchors = new Map<number, string | undefined>();
  const waiting: number[] = [];
  for (const { element, start, end } of boxes) {
    if (end - start === 1 && lines[start]!.level && !anchors.has(start)) {
      anchors.set(start, element.attribs.id ?? anchorIn(element));
      waiting.push(start);
    } else if (end - start > 1) {
      while (waiting.at(-1)! >= start) limits.set(waiting.pop()!, end);
    }
  }
  const inCards = new Set<number>();
  for (const { start, end, hasImage } of repeated) {
    const isCard = end - start > 1 || (hasImage && leadsOn(lines[start]!));
    const headings = isCard ? indexesFrom(start, end).filter((index) => limits.has(index)) : [];
    const slots = headings.map((index) => lines[index]!.slot);
    if (slots.length > 0 && slots.lastIndexOf(slots[0]!) === 0) inCards.add(headings[0]!);
  }
  return [...limits].flatMap(([start, limit]) => {
    if (inCards.has(start)) return [];
    const { level, slot } = lines[start]!;
    let end = start + 1;
    while (end < limit && end - start < MOST_ITEM_LINES && !(lines[end]!.level! <= level!)) end++;
    return { start, end, path: `${slot}+`, anchor: anchors.get(start) };
  });
}

function indexesFrom(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, offset) => start + offset);
}

/** The lines of a paragraph that is a list. */
function brokenLinesIn({ broken, lines }: LineReader): Item[] {
  const items: Item[] = [];
  for (let first = 0, last = 0; first < broken.length; first = ++last) {
    while (broken[last + 1] === broken[last]! + 1) last++;
    if (last - first + 1 < FEWEST_BROKEN_LINES) continue;
    const { slot } = lines[broken[first]!]!;
    for (const start of indexesFrom(broken[first]!, broken[last]! + 2)) {
      if (lines[start]?.slot === slot) items.push({ start, end: start + 1, path: `${slot}>br` });
    }
  }
  return items;
}

/** The names on cards are headings too, so a card stands under the same heading as the card before it. */
function placeUnderHeadings(items: readonly Item[], lines: readonly Line[]): void {
  const stack: number[] = [];
  const latest: (number | undefined)[] = [];
  for (const [index, line] of lines.entries()) {
    latest.push(stack.at(-1));
    if (!line.level) continue;
    while (stack.length > 0 && lines[stack.at(-1)!]!.level! >= line.level) stack.pop();
    line.parent = stack.at(-1);
    stack.push(index);
  }
  const previous = new Map<string, Item>();
  for (const [place, item] of items.entries()) {
    const [before, outer] = [previous.get(item.path), items[place - 1]];
    const heading = latest[item.start];
    const followsLikeName = heading !== undefined && lines[heading]!.slot === lines[item.start]!.slot;
    if (item.path.endsWith('+')) item.heading = lines[item.start]!.parent;
    // The first card of a row stands where its row does, even after a card of another make.
    else if (followsLikeName && outer?.start === item.start) item.heading = outer.heading;
    else item.heading = before && heading !== undefined && heading < before.end ? before.heading : heading;
    previous.set(item.path, item);
  }
}

/** A line that repeats the title comes first, then the highest headings but those of cards. A logo is no name. */
function namesIn(lines: readonly Line[], title: string, repeated: readonly Item[]): PageName[] {
  const ofCards = headingsOfCards(lines, repeated);
  const parts = titlePartsOf(title).map(plainOf);
  const whole = plainOf(title);
  const candidates: (PageName & { score: number })[] = [];
  for (const [index, line] of lines.entries()) {
    const { text, level, marks } = line;
    if (text.length > LONGEST_NAME || (!level && !title.startsWith(text.slice(0, TITLE_START_LENGTH)))) {
      continue;
    }
    if (text === '' || leadsHome(line)) continue;
    // A role or an address may follow the name on its line.
    const leads = (marks ?? [])
      .flatMap(({ start, end }) => [text.slice(0, end), text.slice(0, start)])
      .slice(0, NAME_CANDIDATES * 2);
    // A link to its section may stand before it.
    const afterLink =
      marks?.[0]?.href && marks[0].start === 0 ? text.slice(marks[0].end).replace(/^\W+/, '') : '';
    const lead =
      [text, ...leads, afterLink].find((each) => each !== '' && parts.includes(plainOf(each)))?.trim() ??
      withoutAside(line);
    const plain = plainOf(lead);
    const isFirstPart =
      plain === parts[0] || (whole.startsWith(plain) && plain.length > (parts[0]?.length ?? 0));
    const echo = isFirstPart ? ECHO.ofFirstPart : parts.includes(plain) ? ECHO.ofOtherPart : 0;
    const isOther = (): boolean =>
      !level || ofCards.has(index) || isListed('generic', text) || meaningsOf(text).length > 0;
    if (echo === 0 && isOther()) continue;
    const rank = level ?? (tagOf(lines[index]!.slot) === 'li' ? RANK.listItem : RANK.plain);
    candidates.push({ line: index, text: lead, score: echo - (echo > 0 ? rank / 2 : rank) });
  }
  candidates.sort((one, other) => other.score - one.score);
  return candidates.slice(0, NAME_CANDIDATES).map(({ line, text }) => ({ line, text }));
}

/** The headings that open one of several like elements. */
function headingsOfCards(lines: readonly Line[], repeated: readonly Item[]): Set<number> {
  const runs = new Map<string, number[]>();
  for (const { path, start, end } of repeated) {
    const { level, slot } = lines[start]!;
    if (level && end - start > 1) getOrInsert(runs, `${path} ${slot}`, () => []).push(start);
  }
  return new Set([...runs.values()].filter((run) => run.length >= FEWEST_CARDS).flat());
}

/** A heading without the small print at its end. */
function withoutAside({ text, marks = [] }: Line): string {
  const aside = marks.find(
    ({ start, end, step }) => start > 2 && end === text.length && /^(?:small|span\.|a\.)/.test(step),
  );
  return text.slice(0, aside?.start).trim();
}

function translationsOf({ elements, baseUrl, url }: Page): string[] | undefined {
  const links = elements.filter(({ name, attribs }) => name === 'link' && attribs.hreflang !== undefined);
  const others = links
    .flatMap(({ attribs }) => resolve(attribs.href, baseUrl) ?? [])
    .filter((other) => other !== url);
  return others.length > 0 ? others.slice(0, MOST_TRANSLATIONS) : undefined;
}
