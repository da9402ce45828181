/** Walks a page once, and gives its lines of text and the elements that hold them. Menus and footers are left out. */

import type { ParentNode } from 'domhandler';
import { Element, isTag, isText } from 'domhandler';
import { isFrame, isNavigation } from '../page-model/furniture.js';
import { isBlock } from '../page-model/text.js';
import { isHidden } from '../page-model/visibility.js';
import { withFoldedNames } from './folded-names.js';
import type { Line, Mark } from './outline.js';
import { BOLD_LEVEL, BRANCH_LEVEL, TERM_LEVEL, TIMETABLE } from './outline.js';
import { remembered } from './remembered.js';
import type { Edges } from './table-edges.js';
import { edgesOf } from './table-edges.js';
import { listsWith, wordsOf } from './words.js';

/** All the elements of a page that are reached by the same steps. */
export class Path {
  /** How many of them hold text. */
  count = 0;
  readonly slot: string;
  readonly #children = new Map<string, Path>();

  constructor(
    readonly step: string,
    readonly parent?: Path,
  ) {
    this.slot = parent ? `${parent.step}>${step}` : step;
  }

  child(step: string): Path {
    let child = this.#children.get(step);
    if (!child) this.#children.set(step, (child = new Path(step, this)));
    return child;
  }
}

/** A block element and its lines. */
export interface Box {
  readonly element: Element;
  readonly path: Path;
  readonly start: number;
  readonly end: number;
  readonly hasImage: boolean;
  readonly isTimetableCell: boolean;
}

interface Classes {
  /** The first class, which tells like elements from others, and the words that say what a value is. */
  readonly suffix: string;
  readonly meaning: string | undefined;
  readonly isNavigation: boolean;
}

type OpenMark = { -readonly [Key in keyof Mark]: Mark[Key] };

const UNREAD = new Set(['pre', 'rt', 'dialog', 'math']);
const PICTURES = new Set(['img', 'picture', 'input', 'source']);
const HEADING_LEVELS = new Map([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, level]));
const CAPTIONS = new Set(['caption', 'summary', 'legend']);
const SIDE_COLUMN = /side/i;
const BOLD = /^(?:b|strong)\b/;
const NAMED_AS_TITLE = /\.(?:title|heading|subheading|headline)\b/;
const LONGEST_HEADING = 120;
/** A shorter entry of a list heads the list under it. */
const BRANCH_HEADING_LENGTH = 40;
/** Links that are worth keeping without any text. */
const TELLING_LINK = /^(?:mailto|tel):[^?]|orcid\.org\/\d|doi\.org\/./;
const TRAIL = /^.{1,30} [→»›>] /;
/** Soft hyphens and spaces without width. */
const UNSEEN = /[\u00ad\u200b]/g;
const LOOSE_SPACE = /[^\S ]| {2}|[\u00ad\u200b]/;

export class LineReader {
  readonly lines: Line[] = [];
  /** Inner ones first. */
  readonly boxes: Box[] = [];
  /** The lines that a line break, and no element, sets apart. */
  readonly broken: number[] = [];
  #text = '';
  #marks: OpenMark[] = [];
  readonly #open: OpenMark[] = [];
  #icon: string | undefined;
  #level: number | undefined;
  #edges: ReadonlyMap<Element, Edges> | undefined;
  #label: string | undefined;
  #images = 0;

  read(parent: ParentNode, path: Path): void {
    for (const node of parent.children) {
      if (isText(node)) this.#addText(node.data);
      else if (isTag(node)) this.#readElement(node, path);
    }
  }

  #addText(data: string): void {
    const text = LOOSE_SPACE.test(data) ? data.replace(UNSEEN, '').replace(/\s+/g, ' ') : data;
    const isAfterSpace = this.#text === '' || this.#text.endsWith(' ');
    this.#text += isAfterSpace && text.startsWith(' ') ? text.slice(1) : text;
  }

  #readElement(element: Element, path: Path): void {
    const { name } = element;
    if (name === 'br' || name === 'hr') {
      if (this.#endLine(path)) this.broken.push(this.lines.length - 1);
    } else if (PICTURES.has(name)) {
      if (name !== 'input') this.#images++;
    } else if (!UNREAD.has(name) && !isHidden(element)) {
      const classes = classesOf(element);
      if (element.children.length === 0 && !isBlock(element)) this.#icon = classes.meaning ?? this.#icon;
      else if (!isBlock(element)) this.#readInline(element, path, name + classes.suffix);
      else if (!isFurniture(element, classes)) this.#readBlock(element, path, name + classes.suffix);
    }
  }

  #readInline(element: Element, path: Path, step: string): void {
    if (element.name === 'sup' && this.#text !== '' && isFootnote(element)) return;
    const unfolded = withFoldedNames(this.#text, element);
    if (unfolded !== undefined) {
      this.#text = unfolded;
      return;
    }
    const href = element.name === 'a' ? element.attribs.href?.trim() : undefined;
    const mark = { start: this.#text.length, end: Infinity, step, href };
    const [start, images] = [this.lines.length, this.#images];
    this.#marks.push(mark);
    this.#open.push(mark);
    this.read(element, path);
    // Where a line ended inside the element, a copy has taken the mark's place.
    this.#open.pop()!.end = this.#text.length;
    if (this.lines.length > start) this.#addBox(element, path.child(step), start, images, false);
  }

  #readBlock(element: Element, parent: Path, step: string): void {
    const edges = this.#edges?.get(element);
    if (edges?.isEdge) return;
    const isBranch =
      this.#endLine(parent) &&
      (element.name === 'ul' || element.name === 'ol') &&
      parent.step.startsWith('li');
    if (isBranch && this.lines.at(-1)!.text.length < BRANCH_HEADING_LENGTH) {
      this.lines.at(-1)!.level ??= BRANCH_LEVEL;
    }
    const isTimetableCell = edges?.time !== undefined;
    const path = parent.child(edges && !isTimetableCell ? `${step}.${edges.column}` : step);
    const [start, images] = [this.lines.length, this.#images];
    const [level, tableEdges, label] = [this.#level, this.#edges, this.#label];
    this.#level = levelOf(element.name) ?? level;
    if (element.name === 'table') this.#edges = edgesOf(element);
    if (edges) this.#label = isTimetableCell ? undefined : edges.header || undefined;

    this.read(element, path);
    this.#endLine(path);
    [this.#level, this.#edges, this.#label] = [level, tableEdges, label];
    if (this.lines.length === start) return;
    this.#icon = undefined;
    if (isTimetableCell) {
      this.lines.push({ text: edges.time, slot: TIMETABLE.time });
      if (edges.header) this.lines.push({ text: edges.header, slot: TIMETABLE.column });
    }
    this.#addBox(element, path, start, images, isTimetableCell);
  }

  #addBox(element: Element, path: Path, start: number, images: number, isTimetableCell: boolean): void {
    path.count++;
    const hasImage = this.#images > images;
    this.boxes.push({ element, path, start, end: this.lines.length, hasImage, isTimetableCell });
  }

  #endLine(path: Path): boolean {
    if (this.#text === '' && this.#marks.length === 0) return false;
    const text = this.#text.trimEnd();
    const marks = this.#marks.map((mark) => fitted(mark, text)).filter((mark) => mark !== undefined);
    this.#text = '';
    for (const [index, mark] of this.#open.entries()) this.#open[index] = { ...mark, start: 0 };
    this.#marks = [...this.#open];
    const kept = text === '' ? marks.filter(({ href }) => href) : marks;
    if ((text === '' && kept.length === 0) || (marks[0]?.href && marks[0].start === 0 && TRAIL.test(text))) {
      return false;
    }
    const level = text === '' ? undefined : (this.#level ?? seemingLevelOf(text, marks, path));
    const [label, icon] = [this.#label, this.#icon];
    this.lines.push({ text, slot: path.slot, marks: kept.length > 0 ? kept : undefined, level, label, icon });
    this.#icon = undefined;
    return true;
  }
}

/** Without the spaces at its ends. Nothing if that leaves it nothing to say. */
function fitted({ start, end, step, href }: Mark, text: string): Mark | undefined {
  const from = Math.min(text[start] === ' ' ? start + 1 : start, text.length);
  const last = Math.min(end, text.length);
  const to = Math.max(from, text[last - 1] === ' ' ? last - 1 : last);
  if (to === from && !(href && TELLING_LINK.test(href))) return undefined;
  return { start: from, end: to, step, href };
}

function levelOf(name: string): number | undefined {
  if (name === 'dt') return TERM_LEVEL;
  return CAPTIONS.has(name) ? BOLD_LEVEL : HEADING_LEVELS.get(name);
}

function seemingLevelOf(text: string, marks: readonly Mark[], path: Path): number | undefined {
  if (text.length > LONGEST_HEADING) return undefined;
  const isBold = marks.some(
    ({ start, end, step }) => start === 0 && end >= text.length - 1 && BOLD.test(step),
  );
  return isBold || NAMED_AS_TITLE.test(path.step) || path.step.startsWith('th') ? BOLD_LEVEL : undefined;
}

function classesOf({ attribs: { class: names = '', itemprop } }: Element): Classes {
  return classesIn(itemprop === undefined ? names : `${names} ${itemprop}`);
}

const classesIn = remembered((text): Classes => {
  const first = text.split(/\s+/).find((name) => /^[a-z][a-z_-]*$/i.test(name));
  const words = wordsOf(text.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  // A post lists its own tags and categories among its classes.
  const isPost = /\b(?:tag|category)-\w+ .*\b(?:tag|category)-/.test(text);
  const telling = isPost ? [] : words.filter((word) => listsWith('markup', word).length > 0);
  return {
    suffix: [...new Set([first ?? [], telling].flat())].map((word) => `.${word}`).join(''),
    meaning: listsWith('markup', telling[0] ?? '')[0],
    isNavigation: isNavigation(new Element('div', { class: text })),
  };
});

/** A side column often holds a profile's facts, and a card's `nav` or `footer` its name or date. So links decide. */
function isFurniture(element: Element, classes: Classes): boolean {
  const { name, attribs } = element;
  const isNamed = classes.isNavigation || (attribs.id !== undefined && isNavigation(element));
  if (!isNamed && !isFrame(element)) return false;
  const isFooter = name === 'footer' || attribs.role === 'contentinfo' || attribs.id === 'footer';
  if (isFooter) return !isInCard(element);
  if (name === 'aside' || SIDE_COLUMN.test(`${attribs.class} ${attribs.id}`)) return false;
  const lengths = { linked: 0, plain: 0 };
  measure(element, false, lengths);
  return lengths.linked > lengths.plain || (name !== 'nav' && /crumb/i.test(`${attribs.class}${attribs.id}`));
}

function isInCard({ parent }: Element): boolean {
  for (let node = parent; node && isTag(node); node = node.parent) {
    if (node.name === 'article' || node.name === 'li' || node.name === 'blockquote') return true;
  }
  return false;
}

function measure(parent: Element, isLinked: boolean, lengths: { linked: number; plain: number }): void {
  for (const node of parent.children) {
    if (isText(node)) lengths[isLinked ? 'linked' : 'plain'] += node.data.trim().length;
    else if (isTag(node) && !isHidden(node)) measure(node, isLinked || node.name === 'a', lengths);
  }
}

/** Raised text other than the end of "26th". */
function isFootnote({ children: [first] }: Element): boolean {
  return !first || !isText(first) || !/^(?:st|nd|rd|th|er|e|o|a)$/.test(first.data);
}
