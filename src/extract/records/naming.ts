/** Names a region's fields, from the labels that the records repeat, or else from the markup or the values. */
import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import type { Cell, Grid } from '../grids/grid.js';
import { isFigure, meanOf, pageLinkOf, sampleOf, shareOf } from '../grids/grid.js';
import { keyColumnOf } from '../grids/key-column.js';
import { closest } from '../tree.js';
import type { Field } from './alignment.js';
import { isAnchor } from './anchors.js';
import { classesOf } from './parts.js';
import type { Region } from './regions.js';

interface Column {
  readonly name: string;
  readonly cells: readonly Cell[];
  readonly element: Element;
}

/** "Phone: " before a value. */
const LABEL = /^(\p{L}[\p{L} ./#-]{0,29}?) ?[:：](?!\/\/) ?/u;
/** Class names that say how a text looks, and not what it is. */
const STYLING_WORD =
  /^(?:.|col|row|cell|text|txt|font|item|field|value|content|inner|wrap\w*|container|block|inline|flex|left|right|center|small|large|bold|muted|link|btn|js|ng|css|sc|is|has|sm|md|lg|xs|m[tblrxy]|p[tblrxy]|odd|even|first|last|clearfix|leading|tight|none|uppercase|relative|absolute|column|button|grid)$/;
const NAMES_BY_VALUE: readonly (readonly [string, RegExp])[] = [
  ['email', /^[^\s@]+@[^\s@]+\.\w+$/],
  ['phone', /^(?:\+\d|\(\d{3,5}\)|0\d{2,4} \d\d|\d{3}[ .-]\d{3}[ .-])[\d ()./-]{4,}$/],
  ['price', /^[A-Z]{0,3} ?\p{Sc} ?\d[\d.,]*$|^\d[\d., ]*\p{Sc}$/u],
  ['url', /^(?:https?:\/\/|www\.)\S+$/],
];
/** With more, the words before the colon are part of the values. */
const MAX_LABELS_A_FIELD = 10;
/** An element with more is styled by utility classes. */
const MAX_TELLING_CLASSES = 3;
const AUTHOR = /author|user|member|profile/i;
/** A paragraph may be shorter. */
const MIN_DESCRIPTION_LENGTH = 80;
/** A nameless field that fewer records have is not worth a property. */
const MIN_SUPPORT = 0.4;

export function gridOf(region: Region): Omit<Grid, 'title'> {
  const headed = hasHeaderRow(region);
  const columns = headed ? region.fields.map(underFirstCell) : labelledColumns(region.fields);
  const rows = region.elements.slice(Number(headed)).map((_, row) => columns.map(({ cells }) => cells[row]!));
  const header = columns.map(({ name }) => name);
  const keyColumn = headlineAmong(columns) ?? keyColumnOf(header, rows, '');
  const key = columns[keyColumn ?? -1];
  const isPost = key && AUTHOR.test(`${key.name} ${key.cells[0]!.href}`) && region.fields.some(isAnchor);
  if (key) header[keyColumn!] ||= isPost ? 'author' : 'name';
  // A post links to its author's page, but is not its author.
  if (isPost) {
    return { header, rows: rows.map((row) => row.map(({ text }) => ({ text }))), keyColumn: undefined };
  }
  return { header, rows, keyColumn };
}

/** A table made of `div`s: the first record says that it is the header, or has words above figures. */
function hasHeaderRow({ elements: [first, second], fields }: Region): boolean {
  if (!fields.every(({ cells }) => cells[0]!.text && !isFigure(cells[0]!.text))) return false;
  const isHead = (element: Element | undefined): boolean =>
    /head/i.test(`${element?.attribs.class} ${element?.children.find(isTag)?.attribs.role}`);
  if (isHead(first) && !isHead(second)) return true;
  const isLinkless = fields.every(({ cells }) => cells[0]!.href === undefined);
  return (
    isLinkless &&
    fields.some(({ cells }) => shareOf(sampleOf(cells.slice(1)), ({ text }) => isFigure(text)) > 0.8)
  );
}

function underFirstCell({ cells: [first, ...cells], element }: Field): Column {
  return { name: first!.text, cells, element };
}

/** A field that is the same in every record is a label for the next, or else a button. */
function labelledColumns(fields: readonly Field[]): Column[] {
  const columns: Column[] = [];
  const labelled = new Map<string, Cell[]>();
  const add = (name: string, { element, cells }: Field, record: number, cell: Cell): void => {
    if (!labelled.has(name)) {
      labelled.set(
        name,
        cells.map(() => ({ text: '' })),
      );
      columns.push({ name, element, cells: labelled.get(name)! });
    }
    labelled.get(name)![record] = cell;
  };
  /** By record, the label that waits for its value. */
  let waiting: (string | undefined)[] = [];
  for (const field of fields) {
    const labels = labelsIn(field);
    const before = waiting;
    waiting = [];
    const rest = field.cells.map((cell, record) => {
      const label = labels[record];
      const text = label?.rest ?? cell.text;
      const name = label?.name ?? before[record];
      if (!text) waiting[record] = name;
      if (!text || name === undefined) return { ...cell, text };
      add(name, field, record, { ...cell, text });
      return { text: '' };
    });
    const texts = rest.map(({ text }) => text).filter(Boolean);
    const isTelling = new Set(texts).size > 1 && !field.isRepeat;
    const name = isTelling ? nameOf(field, sampleOf(texts)) : undefined;
    if (name === undefined || (!name && texts.length < MIN_SUPPORT * rest.length)) continue;
    columns.push({ name, cells: rest, element: field.element });
  }
  return columns;
}

/** Where a record lacks a field the later ones move up, so each cell's own label counts, if the field mostly has labels. */
function labelsIn({ cells, element, count }: Field): ({ name: string; rest: string } | undefined)[] {
  const isTerm = element.name === 'dt' || element.name === 'th';
  const labels = cells.map(({ text }) => {
    const [whole, name] = LABEL.exec(isTerm && text && !text.endsWith(':') ? `${text}:` : text) ?? [];
    return whole && name ? { name, rest: text.slice(whole.length) } : undefined;
  });
  const names = labels.flatMap((label) => label?.name ?? []);
  const isRepeated =
    new Set(names).size <= Math.min(MAX_LABELS_A_FIELD, count / 2) ||
    (count <= 2 && !isTerm && labels.every((label) => !label?.rest));
  return names.length >= 0.7 * count && isRepeated ? labels : [];
}

function nameOf(field: Field, texts: readonly string[]): string {
  const { element } = field;
  const byValue = NAMES_BY_VALUE.find(
    ([, pattern]) => shareOf(texts, (text) => pattern.test(text)) >= 0.8,
  )?.[0];
  const byKind = isAnchor(field)
    ? 'date'
    : meanOf(texts, (text) => text.length) > (element.name === 'p' ? 0.4 : 1) * MIN_DESCRIPTION_LENGTH
      ? 'description'
      : '';
  const parent = element.parent && isTag(element.parent) ? element.parent : undefined;
  const wrapper = parent?.children.filter(isTag).length === 1 ? parent : undefined;
  return (
    element.attribs['data-label'] ??
    nameInMarkup(element) ??
    byValue ??
    (wrapper && nameInMarkup(wrapper)) ??
    byKind
  );
}

/** `product-card__sale-price` gives "sale price". Generated names have no vowels, or digits. */
function nameInMarkup(element: Element): string | undefined {
  const classes = classesOf(element);
  for (const name of [
    element.attribs.itemprop ?? '',
    ...(classes.length > MAX_TELLING_CLASSES ? [] : classes),
  ]) {
    const own = name.split('__').at(-1)!.split('--')[0]!;
    const words = own
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase()
      .split(/[ _-]+/);
    const telling = words.filter((word) => !STYLING_WORD.test(word));
    const isReadable = telling.every((word) => /^[a-z]*[aeiouy][a-z]*$/.test(word));
    if (telling.length > 0 && isReadable && !/^(?:text|font|col|bg)-/.test(name)) {
      return telling.slice(-2).join(' ');
    }
  }
  return undefined;
}

/** A record is named by its heading, or else by the first link that leads somewhere of its own. */
function headlineAmong(columns: readonly Column[]): number | undefined {
  const isDistinct = (values: readonly (string | undefined)[]): boolean =>
    new Set(values.filter(Boolean)).size >= 0.8 * values.length;
  const names = columns.filter(({ cells }) => {
    const texts = sampleOf(cells).map(({ text }) => text);
    return isDistinct(texts) && shareOf(texts, isFigure) < 0.5;
  });
  const headline =
    names.find(({ element }) => closest(element, ({ name }) => /^(?:h[1-6]|dt)$/.test(name))) ??
    names.find(({ cells }) => isDistinct(sampleOf(cells).map(pageLinkOf)));
  return headline && columns.indexOf(headline);
}
