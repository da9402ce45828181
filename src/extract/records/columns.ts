/** Turns a region's fields into named columns, and finds the one that names the records. */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { DESCRIPTION, DETAIL } from '../grids/column-names.js';
import type { Cell, Grid } from '../grids/grid.js';
import { EMPTY_CELL, isFigure, pageLinkOf, sampleOf, shareOf } from '../grids/grid.js';
import { keyColumnOf } from '../grids/key-column.js';
import { closest } from '../tree.js';
import type { Field } from './alignment.js';
import { isAnchor } from './anchors.js';
import { fieldNameOf } from './field-names.js';
import type { Region } from './regions.js';
import { termAround, withoutSignatures, withWholeTerms } from './running-text.js';
import type { Column } from './tidying.js';
import { isFiller, tidied } from './tidying.js';

export type Untitled = Omit<Grid, 'title'>;

/** "Phone: " before a value, but not "Ann wrote: " or "Re: ". */
const LABEL = /^(\p{L}[\p{L} ./#-]{0,29}?)(?<!wrote|said|^Re) ?[:：](?!\/\/) ?/u;
/** What joins a field to its neighbours, as in "Ann Lee: Rivers, 2024." */
const JOINING_SIGNS = /^(?::|[,;](?= [\p{Lu}\d])) ?| ?[:,;]$|(?<=\b\d{4})\.$/gu;
/** With more, the words before the colon are part of the values. */
const MAX_LABELS_A_FIELD = 10;
/** Of a field's values: so many must have a label, be figures, differ or be there, for all to count as such. */
const MOST = { labelled: 0.7, figures: 0.8, distinct: 0.8, sections: 0.7, code: 0.5 };
/** "os.stat", "O_RDONLY", "abs(x)". */
const IDENTIFIER = /\w_\w|[a-z]{2}\.[a-zA-Z]{2}|\w\(/;
const AUTHOR = /author|user|member|profile/i;
/** A nameless field that fewer records have is not worth a property. */
const MIN_SUPPORT = 0.4;
/** Enough values to name a field by. */
const SAMPLE_SIZE = 20;

export function gridOf(region: Region): Untitled {
  const headed = hasHeaderRow(region);
  const all = headed
    ? region.fields.map(underFirstCell)
    : labelledColumns(withoutSignatures(withWholeTerms(region)));
  const elements = region.elements.slice(Number(headed));
  const rowsOf = (columns: readonly Column[]): Cell[][] =>
    elements.map((_, row) => columns.map(({ cells }) => cells[row]!));
  const names = all.map(({ name }) => name);
  const key = headlineAmong(all) ?? all[keyColumnOf(names, rowsOf(all), '') ?? -1];
  const columns = tidied(isSection(all, key) ? sectionColumns(all, key) : all, key);
  if (key && AUTHOR.test(`${key.name} ${key.cells[0]!.href}`) && region.fields.some(isAnchor)) {
    // A post links to its author's page, but is not its author.
    const others = columns.filter((column) => column !== key);
    const header = ['Author', ...others.map(({ name }) => name)];
    return { header, rows: rowsOf([key, ...others]), keyColumn: undefined, rowClass: 'Post' };
  }
  const header = columns.map((column) => (column === key && !key.isLabelled ? 'Name' : column.name));
  const grid = { header, rows: rowsOf(columns), keyColumn: key && columns.indexOf(key) };
  // The heading over a reference's entries names their topic, and no class.
  return key && definesCode(key) ? { ...grid, rowClass: 'Definition' } : grid;
}

/** A term or a heading that links nowhere, with prose under it. */
function isSection(columns: readonly Column[], key: Column | undefined): key is Column {
  if (!key || !closest(key.element, isHeadline) || sampleOf(key.cells).some(pageLinkOf)) return false;
  if (columns.some(({ name }) => name === 'Date')) return false;
  const isInDefinition = termAround(key.element) !== undefined;
  return columns.some(
    ({ name, element }) => name === DESCRIPTION && (isInDefinition || element.name === 'p'),
  );
}

/** Notes, links and examples turn up anywhere in prose. Only what nearly all sections have is a field of theirs. */
function sectionColumns(columns: readonly Column[], key: Column): Column[] {
  const isReference = definesCode(key);
  return columns.filter((column) => {
    if (column === key || column.isLabelled || column.name === DESCRIPTION) return true;
    return !isReference && shareOf(column.cells, ({ text }) => text) >= MOST.sections;
  });
}

function definesCode({ element, cells }: Column): boolean {
  return !!termAround(element) && shareOf(sampleOf(cells), ({ text }) => IDENTIFIER.test(text)) >= MOST.code;
}

function isHeadline({ name }: Element): boolean {
  return /^(?:h[1-6]|dt)$/.test(name);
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
    fields.some(({ cells }) => shareOf(sampleOf(cells.slice(1)), ({ text }) => isFigure(text)) > MOST.figures)
  );
}

function underFirstCell({ cells: [first, ...cells], element }: Field): Column {
  return { name: first!.text, isLabelled: true, cells, element };
}

/** A field that is the same in every record is a label for the next, or else a button. */
function labelledColumns(fields: readonly Field[]): Column[] {
  const columns: Column[] = [];
  const labelled = new Map<string, Cell[]>();
  const add = (name: string, { element, cells }: Field, record: number, cell: Cell): void => {
    if (!labelled.has(name)) {
      const blank = cells.map(() => EMPTY_CELL);
      labelled.set(name, blank);
      columns.push({ name, isLabelled: true, element, cells: blank });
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
      const text = label?.rest ?? cell.text.replace(JOINING_SIGNS, '');
      const name = label?.name ?? before[record];
      if (!text) waiting[record] = name;
      if (!text || name === undefined) return { text, href: cell.href };
      add(name, field, record, { text, href: cell.href });
      return EMPTY_CELL;
    });
    const texts = rest.map(({ text }) => text).filter(Boolean);
    if (field.isRepeat || texts.every((text) => text === texts[0])) continue;
    const name = fieldNameOf(field, sampleOf(texts, SAMPLE_SIZE));
    const column = { name, isLabelled: false, cells: rest, element: field.element };
    const isRare = name === DETAIL && texts.length < MIN_SUPPORT * rest.length;
    if (!isRare && !isFiller(column)) columns.push(column);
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
  return names.length >= MOST.labelled * count && isRepeated ? labels : [];
}

/** A record is named by its heading, or else by the first link that leads somewhere of its own. */
function headlineAmong(columns: readonly Column[]): Column | undefined {
  const isDistinct = (values: readonly (string | undefined)[]): boolean =>
    new Set(values.filter(Boolean)).size >= MOST.distinct * values.length;
  const names = columns.filter(({ cells }) => {
    const texts = sampleOf(cells).map(({ text }) => text);
    return isDistinct(texts) && shareOf(texts, isFigure) < 0.5;
  });
  return (
    names.find(({ element }) => closest(element, isHeadline)) ??
    names.find(({ cells }) => isDistinct(sampleOf(cells).map(pageLinkOf)))
  );
}
