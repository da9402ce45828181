/** Cuts a line where its separators, labels and inline elements show that one value ends and another starts. */

import { isProse } from './outline-reader.js';
import type { Line, Mark } from './outline.js';
import { BOLD_LEVEL } from './outline.js';
import { likenessToPerson, readAuthors, readPeople } from './people.js';
import { priceIn, shapeOf } from './shapes.js';
import { hasWord, isListed, isUnspaced, meaningsOf } from './words.js';

export interface Piece {
  readonly start: number;
  readonly end: number;
  readonly slot: string;
  readonly href?: string | undefined;
  readonly label?: string | undefined;
  readonly isFinal?: boolean;
  /** An element marks it as one value. */
  readonly isWhole?: boolean | undefined;
}

const SEPARATOR = /\s*[|·•｜]\s*|\s(?:[–—-]|\/{1,2})\s|(?<=\p{Lo})\/(?=\p{L})/gu;
export const LABEL = /^([^:：\d][^:：]{0,39}?)\s?(?::(?!\/\/|(?<=\d:|rXiv:)\d\d)|：)\s*/;
const INNER_LABEL = /(?<= )(?=(\p{Lu}[\p{L}.-]{1,20}(?: \p{Ll}{2,20}){0,2}) ?: )/gu;
const OPENING_TIME = /^\(?(\d\d?:\d\d[^,()]{0,20})(?=, \S)/;
const LIST_JOINT = /^[\s,;、&/+]*(?:(?:and|und|et|y|e|en) )?$/;
const PUNCTUATION = /^[\s,;:.()[\]–—@-]*$/;
/** Labels that need no colon, as in "Serves 4" and "Written by Ann Weaver". */
const LEADS =
  /^(?:author|speaker|editor|translator|illustrator|published|modified|yield|phone|isbn|\w+Time|venue|organizer|advisor)$/;
export const LONGEST_GAP = 40;
export const MOST_LABEL_WORDS = 4;
/** After more text than this, a styled word belongs to its sentence. */
const LONGEST_LEAD_IN = 10;
const LONGEST_NAME_WITH_REMARK = 120;
/** A label without a colon, such as "edited by". */
const MOST_LEAD_WORDS = 3;

export class Cutter {
  readonly #text: string;
  readonly #isHeading: boolean;

  constructor({ text, level }: Line) {
    this.#text = text;
    this.#isHeading = level !== undefined && level <= BOLD_LEVEL;
  }

  cut(given: Piece, all: readonly Mark[]): Piece[] {
    let piece = this.#trimmed(given);
    if (piece.start >= piece.end) return [];
    if (piece.isFinal) return [piece];
    const marks: Mark[] = [];
    for (const mark of all) {
      if (mark.start <= piece.start && mark.end >= piece.end) {
        piece = {
          ...piece,
          isWhole: piece.isWhole || /^(?:em|i|cite)$|\./.test(mark.step),
          slot: `${piece.slot}>${mark.step}`,
          href: mark.href ?? piece.href,
        };
      } else if (mark.start >= piece.start && mark.end <= piece.end) marks.push(mark);
    }
    const tops = outermost(marks);
    const text = this.#textOf(piece);
    // The currency often has an element of its own.
    if (tops.length > 0 && text.length < LONGEST_GAP && priceIn(text) === text) return [piece];
    const isTitle = this.#isHeading || piece.href !== undefined;
    const parts =
      (isTitle || isProse({ text }) ? undefined : this.#atSeparators(piece, tops)) ??
      this.#atLabels(piece, tops) ??
      this.#afterLabel(piece, tops, isTitle) ??
      this.#aroundName(piece, tops) ??
      this.#afterTime(piece, isTitle) ??
      (this.#isList(piece, tops)
        ? undefined
        : (this.#atMarks(piece, tops) ?? this.#afterName(piece, isTitle)));
    return parts ? parts.flatMap((part) => this.cut(part, within(marks, part))) : [piece];
  }

  #textOf({ start, end }: Pick<Piece, 'start' | 'end'>): string {
    return this.#text.slice(start, end);
  }

  #trimmed(piece: Piece): Piece {
    let { start, end } = piece;
    while (start < end && ' ,;:–—-|·•'.includes(this.#text[start]!)) start++;
    while (end > start && ' ,;–—-|·•'.includes(this.#text[end - 1]!)) end--;
    const isBracketed = /^\([^()]*\)$/.test(this.#text.slice(start, end));
    return isBracketed ? { ...piece, start: start + 1, end: end - 1 } : { ...piece, start, end };
  }

  #atSeparators(piece: Piece, tops: readonly Mark[]): Piece[] | undefined {
    const text = this.#textOf(piece);
    const label = LABEL.exec(text)?.[1];
    const parts: Piece[] = [];
    let start = piece.start;
    let top = 0;
    for (const { 0: separator, index } of text.matchAll(SEPARATOR)) {
      const at = piece.start + index;
      while (tops[top] && tops[top]!.end <= at) top++;
      if (tops[top] && tops[top]!.start <= at) continue;
      // "Ann Weaver (LAAS - CNRS), Ben Miller"
      if (isInBrackets(text, index) && readAuthors(text)) continue;
      // A dash may join two dates, and is a part of a labelled value.
      const isWeak = !/[|·•｜]/.test(separator);
      const isRange = /\d.{0,10}$/.test(text.slice(0, index)) && /^.{0,14}\d/.test(text.slice(index));
      if (isWeak && (isRange || piece.isWhole || label !== undefined || piece.label !== undefined)) continue;
      parts.push({ ...piece, start, end: at });
      start = at + separator.length;
    }
    return parts.length > 0 ? [...parts, { ...piece, start }] : undefined;
  }

  /** "**Prep:** 10 min **Cook:** 20 min", and "Phone: 0123 Email: ann@example.org" */
  #atLabels(piece: Piece, tops: readonly Mark[]): Piece[] | undefined {
    const marked = tops.filter(
      ({ start, end }) =>
        start > piece.start &&
        this.#text.slice(end - 1, end + 1).includes(':') &&
        meaningsOf(this.#text.slice(start, end)).length > 0,
    );
    const later = marked.length > 0 ? marked.map(({ start }) => start) : this.#plainLabelsIn(piece);
    if (later.length === 0) return undefined;
    const starts = [piece.start, ...later];
    return starts.map((start, index) => ({ ...piece, start, end: starts[index + 1] ?? piece.end }));
  }

  /** Where further known labels start, in a piece that opens with one. */
  #plainLabelsIn(piece: Piece): number[] {
    const text = this.#textOf(piece);
    const [opening, label] = (piece.label === undefined && LABEL.exec(text)) || [];
    if (!opening || meaningsOf(label!).length === 0 || isProse({ text })) return [];
    return [...text.matchAll(INNER_LABEL)].flatMap(({ 1: words, index }) =>
      index > opening.length && meaningsOf(words!).length > 0 ? piece.start + index : [],
    );
  }

  #afterLabel(piece: Piece, tops: readonly Mark[], isTitle: boolean): Piece[] | undefined {
    if (piece.label !== undefined) return undefined;
    const text = this.#textOf(piece);
    const labelled = (label: string, length: number): Piece[] | undefined =>
      length < text.length ? [{ ...piece, start: piece.start + length, label }] : undefined;
    const [whole, label] = LABEL.exec(text) ?? [];
    const [first] = tops;
    if (whole && label!.split(' ').length <= MOST_LABEL_WORDS) {
      const colon = piece.start + label!.length;
      const isInsideMark =
        first !== undefined && first.start <= colon && first.end > piece.start + whole.length;
      const isLink = first?.href !== undefined && first.start === piece.start;
      const isKnown = meaningsOf(label!).length > 0;
      if (!isInsideMark && !isKnown && !isTitle && likenessToPerson(label!) === 'likely') {
        return [
          { ...piece, end: colon },
          { ...piece, start: colon, isFinal: true },
        ];
      }
      if (!isInsideMark && (isKnown || (!isTitle && !isLink && !piece.isWhole))) {
        return labelled(label!, whole.length);
      }
    }
    if (first?.start === piece.start && !first.href && meaningsOf(this.#textOf(first)).length > 0) {
      return labelled(this.#textOf(first), first.end - piece.start);
    }
    if (piece.href !== undefined) return undefined;
    const words = text.split(' ', MOST_LEAD_WORDS + 1);
    for (let count = words.length - 1; count > 0; count--) {
      const lead = words.slice(0, count).join(' ');
      const meaning = meaningsOf(lead).find((each) => LEADS.test(each));
      // "En He, Ann Weaver and Ben Miller" starts with no label.
      if (meaning === 'venue' && (readPeople(text)?.length ?? 0) > 1) return undefined;
      if (meaning && fits(meaning, text.slice(lead.length + 1), isTitle)) return labelled(lead, lead.length);
    }
    return undefined;
  }

  /** "14:00-15:30, Room 3" */
  #afterTime(piece: Piece, isTitle: boolean): Piece[] | undefined {
    const [whole, time] =
      (!isTitle && piece.label === undefined && OPENING_TIME.exec(this.#textOf(piece))) || [];
    if (!whole || shapeOf(time!, undefined) !== 'time') return undefined;
    const end = piece.start + whole.length;
    return [
      { ...piece, start: end - time!.length, end },
      { ...piece, start: end },
    ];
  }

  /** A given name and a family name may each have an element. */
  #aroundName(piece: Piece, [given, family]: readonly Mark[]): Piece[] | undefined {
    if (given?.start !== piece.start || family?.start !== given.end + 1 || given.href || family.href) {
      return undefined;
    }
    const [last, name] = [this.#textOf(family), this.#textOf({ start: given.start, end: family.end })];
    const isOneName = !(last.includes(' ') && this.#textOf(given).includes(' ')) && !hasWord('role', last);
    if (!isOneName || readPeople(name)?.length !== 1) return undefined;
    const rest = { ...piece, start: family.end };
    return [{ ...piece, end: family.end, isFinal: true }, rest];
  }

  /** Inline elements with little between them are cells of their own. */
  #atMarks(piece: Piece, tops: readonly Mark[]): Piece[] | undefined {
    if (tops.length === 0 || piece.label !== undefined) return undefined;
    const gaps = gapsIn(piece, tops);
    const texts = gaps.map((gap) => this.#textOf(gap));
    if (/,| and /.test(this.#textOf(piece)) && (readPeople(this.#textOf(piece))?.length ?? 0) > 1) {
      return undefined;
    }
    // A word in italics is a part of its title or sentence.
    const isWoven = tops.some(({ step, href }, index) => {
      const [before, after] = [texts[index]!, texts[index + 1]!];
      const isStyle = !step.includes('.') && !/^(?:small|time|span)$/.test(step);
      const goesOn =
        /^ ?[\p{L}\d]/u.test(after) && !LIST_JOINT.test(after) && (!href || /^ \p{Ll}/u.test(after));
      return (
        isStyle &&
        ((/[\p{L}\d] ?$/u.test(before) && !LIST_JOINT.test(before) && before.length > LONGEST_LEAD_IN) ||
          (goesOn && (this.#isHeading || /^ ?\p{Ll}/u.test(after))))
      );
    });
    if (isWoven || texts.slice(0, -1).some((text) => text.length > LONGEST_GAP * 2)) return undefined;

    const parts: Piece[] = [];
    for (const [index, gap] of gaps.entries()) {
      const [mark, before] = [tops[index], tops[index - 1]];
      const isJoined =
        mark &&
        before?.step === mark.step &&
        /[,;&]|\p{L}/u.test(texts[index]!) &&
        LIST_JOINT.test(texts[index]!);
      if (isJoined) parts.push({ ...parts.pop()!, end: mark.end });
      else {
        if (!PUNCTUATION.test(texts[index]!) && !isListed('linking', texts[index]!)) {
          parts.push({ ...piece, ...gap });
        }
        if (mark) parts.push({ ...piece, start: mark.start, end: mark.end });
      }
    }
    return parts.length === 1 && parts[0]!.end - parts[0]!.start === piece.end - piece.start
      ? undefined
      : parts;
  }

  /** Like elements, with only commas and the like between them. */
  #isList(piece: Piece, tops: readonly Mark[]): boolean {
    const step = tops[0]?.step;
    if (tops.length < 2 || tops.some((mark) => mark.step !== step)) return false;
    const gaps = gapsIn(piece, tops).map((gap) => this.#textOf(gap));
    if (!gaps.every((gap) => LIST_JOINT.test(gap))) return false;
    return step !== 'span' || tops.length > 2 || gaps[1]!.trim() !== '' || isUnspaced(this.#textOf(tops[0]!));
  }

  /** "Ann Weaver, Professor" and "Ann Weaver (Oxford)". A title is cut only before a role. */
  #afterName(piece: Piece, isTitle: boolean): Piece[] | undefined {
    const text = this.#textOf(piece);
    if (piece.label !== undefined || text.length > LONGEST_NAME_WITH_REMARK || !/[,(]/.test(text)) {
      return undefined;
    }
    const run = readAuthors(text);
    if (!run || !/^(?:,| ?\().{3}/.test(text.slice(run.end))) return undefined;
    if (run.authors.length > 1 && !/^ ?\(/.test(text.slice(run.end))) return undefined;
    // Where each name has its remark, the last one is no field of its own.
    if (run.authors.length > 1 && /\)[,;]? /.test(text.slice(0, run.end))) return undefined;
    if (isTitle && !hasWord('role', text.slice(run.end))) return undefined;
    const end = piece.start + run.end;
    return [
      { ...piece, end },
      { ...piece, start: end },
    ];
  }
}

function fits(meaning: string, rest: string, isTitle: boolean): boolean {
  if (meaning === 'venue') return !isTitle && /^\p{Lu}/u.test(rest) && !/(?: \p{Ll}\S*){5}/u.test(rest);
  if (/^(?:published|modified|yield|phone|isbn|\w+Time)$/.test(meaning)) {
    return /^.{0,12}\d/.test(rest) && rest.length < LONGEST_GAP;
  }
  return readAuthors(rest) !== undefined;
}

function isInBrackets(text: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - LONGEST_NAME_WITH_REMARK), index);
  const after = text.slice(index, index + LONGEST_NAME_WITH_REMARK);
  return before.lastIndexOf('(') > before.lastIndexOf(')') && after.includes(')');
}

/** What stands before, between and after the marks. */
function gapsIn(piece: Piece, tops: readonly Mark[]): Pick<Piece, 'start' | 'end'>[] {
  return [piece.start, ...tops.map(({ end }) => end)].map((start, index) => ({
    start,
    end: tops[index]?.start ?? piece.end,
  }));
}

export function within(marks: readonly Mark[], { start, end }: Pick<Piece, 'start' | 'end'>): Mark[] {
  return marks.filter((mark) => mark.start < end && mark.end > start);
}

export function outermost(marks: readonly Mark[]): Mark[] {
  const tops: Mark[] = [];
  for (const mark of marks) if (mark.start >= (tops.at(-1)?.end ?? 0)) tops.push(mark);
  return tops;
}
