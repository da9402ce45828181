/**
 * Aligns the fields of records by partial tree alignment (DEPTA, by Zhai and Liu). A template tree grows from
 * the records: each element takes the slot that it best fits among those still free, or else gets a new one.
 */

import type { Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import type { Cell } from '../grids/grid.js';
import { EMPTY_CELL, meanOf } from '../grids/grid.js';
import { collapseSpace } from '../tree.js';
import { areAligned, drawnBoxOf } from './boxes.js';
import type { Part, Run } from './parts.js';
import { classesOf, isInline } from './parts.js';

export interface Field {
  /** The element around the text, in the first record that has it. */
  readonly element: Element;
  /** By record. */
  readonly cells: Cell[];
  /** How many records have it. */
  count: number;
  /** It is a later item of a list within the record. */
  readonly isRepeat: boolean;
  /** It is a plain paragraph after another. */
  readonly isSequel: boolean;
}

interface Slot {
  readonly name: string;
  readonly className: string | undefined;
  readonly classes: readonly string[];
  /** On a rendered page, for what shares its line: how far it is from the record's left edge. */
  readonly indent: number | undefined;
  readonly isRepeat: boolean;
  readonly isSequel: boolean;
  readonly children: Slot[];
  /** One for each run of text directly in the element. */
  readonly fields: Field[];
  /** The last record to take it. */
  taker: number;
}

/** These bound the work on records that are whole parts of a page. */
const MAX_FIELDS = 100;
const MAX_CHILD_SLOTS = 40;
/** Elements that stress a few words of a text, such as those searched for. */
const STRESSING_ELEMENTS = new Set('b strong em i mark u sub sup wbr font abbr'.split(' '));
/** What parts the fields of one line. */
const SEPARATOR = /^\s*[–—|·•-]\s+/;
/** After a bold name, a comma does too. */
const COMMA = /^,\s+/;
const STRESSING_CLASS = /highl|hilit|match|keyword|\b(?:hit|hl|term|bold)\b/i;
/** A line with this much text outside its elements is prose, and stays whole. */
const MIN_PROSE_LENGTH = 40;
/** A box that is wider, beside its parent, has its line to itself. */
const MAX_COLUMN_SHARE = 0.8;
/** Of two elements whose class names all agree, or that have none. */
const FULL_CLASS_LIKENESS = 0.9;

/** The fields in reading order. */
export function alignFields(records: readonly Run[]): Field[] {
  const aligner = new Aligner(records);
  for (const record of records) aligner.add(record);
  return joinAlternatives(joinParagraphs(aligner.fields));
}

class Aligner {
  readonly fields: Field[] = [];
  readonly #root: Pick<Slot, 'children' | 'isRepeat'> = { children: [], isRepeat: false };
  readonly #blank: Cell[];
  #record = -1;
  #left = 0;
  /** The record's latest field. A new field goes after it. */
  #last: Field | undefined;

  constructor(records: readonly Run[]) {
    this.#blank = records.map(() => EMPTY_CELL);
  }

  add(record: Run): void {
    this.#record++;
    this.#last = undefined;
    this.#left = drawnBoxOf(record[0]!)?.left ?? 0;
    for (const [index, part] of record.entries()) {
      const [first] = this.#root.children;
      const slot = index === 0 && first ? first : this.#slotFor(part, this.#root);
      if (slot) this.#fill(slot, part, undefined);
    }
  }

  #fill(slot: Slot, part: Part, outerHref: string | undefined): void {
    slot.taker = this.#record;
    if (part.length === 0) return;
    const { element, children } = part;
    const href = element.name === 'a' ? element.attribs.href : outerHref;
    const isProse =
      part.ownLength >= MIN_PROSE_LENGTH || (element.name === 'p' && part.ownLength > part.length / 2);
    const lead = children[0] && isLead(children[0]) ? children[0].element : undefined;
    let [text, runs, next] = ['', 0, 0];
    const endRun = (): void => {
      const trimmed = text.trim().replace(SEPARATOR, '');
      if (trimmed && /[\p{L}\p{N}]/u.test(trimmed)) {
        this.#put(slot, runs++, element, { text: collapseSpace(trimmed), href });
      }
      text = '';
    };
    for (const node of element.children) {
      if (isText(node)) text += lead && node.prev === lead ? node.data.replace(COMMA, '') : node.data;
      const child = children[next];
      if (child?.element !== node) continue;
      next++;
      if (child.element.name === 'br') {
        if (text.length >= 2 * MIN_PROSE_LENGTH) text += ' ';
        else endRun();
      } else if (isInline(child) && !isLead(child) && (isProse || isStress(child))) text += rawTextOf(child);
      else {
        if (child.length > 0) endRun();
        const childSlot = this.#slotFor(child, slot);
        if (childSlot) this.#fill(childSlot, child, href);
      }
    }
    endRun();
  }

  #put(slot: Slot, run: number, element: Element, cell: Cell): void {
    if (!slot.fields[run]) {
      if (this.fields.length >= MAX_FIELDS) return;
      const cells = this.#blank.slice();
      slot.fields[run] = {
        element,
        cells,
        count: 0,
        isRepeat: slot.isRepeat || run > 2,
        isSequel: slot.isSequel,
      };
      this.fields.splice(this.#last ? this.fields.indexOf(this.#last) + 1 : 0, 0, slot.fields[run]);
    }
    const field = slot.fields[run];
    field.cells[this.#record] = cell;
    field.count++;
    this.#last = field;
  }

  #slotFor(part: Part, parent: Pick<Slot, 'children' | 'isRepeat'>): Slot | undefined {
    const { name, attribs } = part.element;
    const box = drawnBoxOf(part);
    const isColumn = box?.isBlock && box.width < (drawnBoxOf(part.parent!)?.width ?? 0) * MAX_COLUMN_SHARE;
    const indent = isColumn ? box.left - this.#left : undefined;
    let classes: string[] | undefined;
    let best: Slot | undefined;
    let bestFit = 0;
    let twins = 0;
    for (const slot of parent.children) {
      if (slot.name !== name) continue;
      const isSame = slot.className === attribs.class;
      if (slot.taker === this.#record) {
        if (isSame) twins++;
        continue;
      }
      let fit = isSame ? 1 : likenessOf(slot.classes, (classes ??= classesOf(part.element)));
      if (isSame && indent === undefined) return slot;
      if (indent !== undefined && slot.indent !== undefined && areAligned(indent, slot.indent)) fit += 1;
      if (fit > bestFit) [best, bestFit] = [slot, fit];
    }
    if (best || parent.children.length >= MAX_CHILD_SLOTS) return best;
    const isListItem =
      name === 'li' ||
      name === 'tr' ||
      name === 'a' ||
      (!part.isOneLine && name !== 'td' && attribs.class !== undefined);
    const slot = {
      name,
      className: attribs.class,
      classes: classes ?? classesOf(part.element),
      indent,
      isRepeat: parent.isRepeat || (isListItem && twins > 0),
      isSequel: name === 'p' && attribs.class === undefined && twins > 0,
      children: [],
      fields: [],
      taker: -1,
    };
    parent.children.push(slot);
    return slot;
  }
}

/** The name in "<b>Casa Velha</b> – Seafood" and "<b>Amy Stone</b>, Director". */
function isLead({ element: { name, next }, start, parent }: Part): boolean {
  const isFirst = start === parent!.start + 1 && /^(?:li|p|dd)$/.test(parent!.element.name);
  if (!isFirst || !next || !isText(next)) return false;
  const endsLine = !next.next || (isTag(next.next) && next.next.name === 'br');
  const isBeforeRole = /^(?:b|strong)$/.test(name) && endsLine && next.data.trim().length < MIN_PROSE_LENGTH;
  return SEPARATOR.test(next.data) || (isBeforeRole && COMMA.test(next.data));
}

function isStress({ element, linkLength, parent }: Part): boolean {
  if (linkLength > 0) return false;
  const { name, attribs } = element;
  if (attribs.class === undefined) {
    return STRESSING_ELEMENTS.has(name) || (name === 'span' && parent!.ownLength > 0);
  }
  return (name === 'span' || STRESSING_ELEMENTS.has(name)) && STRESSING_CLASS.test(attribs.class);
}

function rawTextOf({ element, children }: Part): string {
  let next = 0;
  let text = '';
  for (const node of element.children) {
    if (isText(node)) text += node.data;
    else if (children[next]?.element === node) text += rawTextOf(children[next++]!);
  }
  return text;
}

function likenessOf(classes: readonly string[], others: readonly string[]): number {
  if (classes.length === 0 && others.length === 0) return FULL_CLASS_LIKENESS;
  const shared = classes.filter((name) => others.includes(name)).length;
  const likeness = shared / Math.max(classes.length, others.length);
  return likeness >= 0.5 ? FULL_CLASS_LIKENESS * likeness : 0;
}

/** A post has as many paragraphs as its author liked, and they are one field. */
function joinParagraphs(fields: readonly Field[]): Field[] {
  const joined: Field[] = [];
  for (const field of fields) {
    const body = field.isSequel ? joined.findLast(({ element }) => element.name === 'p') : undefined;
    if (
      body &&
      field.count < body.count &&
      meanOf(body.cells, ({ text }) => text.length) >= MIN_PROSE_LENGTH
    ) {
      for (const [record, { text }] of field.cells.entries()) {
        if (text) body.cells[record] = { text: `${body.cells[record]!.text} ${text}`.trim() };
      }
    } else joined.push(field);
  }
  return joined;
}

/** Fields in like elements that no record has both of are one field under two parents, such as odd and even. */
function joinAlternatives(fields: readonly Field[]): Field[] {
  const joined: Field[] = [];
  for (const field of fields) {
    const partner = joined.findLast(
      (earlier) =>
        earlier.element.name === field.element.name &&
        earlier.element.attribs.class === field.element.attribs.class &&
        earlier.count + field.count <= field.cells.length &&
        field.cells.every((cell, record) => !cell.text || !earlier.cells[record]!.text),
    );
    if (!partner) joined.push(field);
    else {
      for (const [record, cell] of field.cells.entries()) if (cell.text) partner.cells[record] = cell;
      partner.count += field.count;
    }
  }
  return joined;
}
