/** Scores how much a field stands out as the name of its entries. A candidate needs a score above 0. */

import { meanOf, shareOf } from '../grids/grid.js';
import type { Field, Seen } from './fields.js';
import { markupMeaningOf, triedOf } from './fields.js';
import { BOLD_LEVEL } from './outline.js';
import { readPeople } from './people.js';
import { hasWord, isButton, meaningsOf } from './words.js';

/** A field that says what it is starts with `points`, and loses `perPlace` for each field before it. */
const LABELLED_AS_NAME = { points: 4, perPlace: 0.5, forVariety: 2 };
const LABELLED_AS_KIND = { points: 3, perPlace: 1.5 };
const KNOWN_AS_NAME = { points: 8, perPlace: 3 };

/** Any other field adds up these points, each as far as its cells show the sign. */
const POINTS = {
  heading: 3,
  boldLine: 1.5,
  markedAsName: 2,
  markedAsOther: -1,
  linked: 1.5,
  stressed: 1,
  first: 2,
  repeated: -4,
  severalPeople: -4,
  address: -2,
  laterWithYear: -3,
  noName: -6,
};
/** A heading loses a point in so many levels. */
const LEVELS_PER_POINT = 10;
/** The points for coming first fall with each place, up to the last that counts. */
const PLACE = { cost: 0.5, last: 6 };

const LONGEST_NAME = 250;
/** "80 reviews" */
const COUNT = /^\(?\d+ \p{L}+\)?$/u;

export function prominenceOf(field: Field): number {
  const { label, place, variety } = field;
  if (label !== undefined) {
    return meaningsOf(label).includes('name')
      ? LABELLED_AS_NAME.points + variety * LABELLED_AS_NAME.forVariety - place * LABELLED_AS_NAME.perPlace
      : LABELLED_AS_KIND.points - place * LABELLED_AS_KIND.perPlace;
  }
  const cells = triedOf(field);
  if (cells[0]!.meaning === 'name') return KNOWN_AS_NAME.points - place * KNOWN_AS_NAME.perPlace;
  const points = [
    meanOf(cells, pointsForLevel),
    pointsForMarkup(cells[0]!),
    POINTS.linked * shareOf(cells, ({ href }) => href !== undefined),
    POINTS.stressed * shareOf(cells, isStressed),
    POINTS.first - PLACE.cost * Math.min(place, PLACE.last),
    POINTS.repeated * (1 - variety),
    POINTS.severalPeople * shareOf(cells, namesSeveralPeople),
    POINTS.address * shareOf(cells, isAddress),
    POINTS.laterWithYear * shareOf(cells, (cell) => place > 0 && hasYearOutsideHeading(cell)),
    POINTS.noName * shareOf(cells, isNoName),
  ];
  return points.reduce((sum, each) => sum + each);
}

function pointsForLevel({ level }: Seen): number {
  if (level === undefined) return 0;
  return level < BOLD_LEVEL ? POINTS.heading - level / LEVELS_PER_POINT : POINTS.boldLine;
}

function pointsForMarkup({ meaning, slot }: Seen): number {
  const marked = meaning ?? markupMeaningOf(slot);
  if (marked === undefined) return 0;
  return marked === 'name' ? POINTS.markedAsName : POINTS.markedAsOther;
}

function isStressed({ slot }: Seen): boolean {
  return />(?:b|strong|cite)\b/.test(slot);
}

function namesSeveralPeople({ text }: Seen): boolean {
  return /,| and /.test(text) && (readPeople(text)?.length ?? 0) > 1;
}

function isAddress({ text, level }: Seen): boolean {
  return !level && /\d/.test(text) && hasWord('place', text);
}

function hasYearOutsideHeading({ text, level = Infinity }: Seen): boolean {
  return level >= BOLD_LEVEL && /\b(?:19|20)\d\d\b/.test(text);
}

function isNoName({ text }: Seen): boolean {
  return text.length > LONGEST_NAME || isButton(text) || COUNT.test(text);
}
