/** Gives each field of a group the property that its meaning has for the group's kind, or that the owner chose. */

import { shareOf } from '../grids/grid.js';
import { YEAR } from './calendar.js';
import { BIOGRAPHY } from './entries.js';
import type { Field, KindAt, Seen } from './fields.js';
import { BY_FORM, BY_WORDS, meaningsOfField } from './fields.js';
import type { Finding } from './judge.js';
import { isTelling } from './judge.js';
import type { Kind } from './kinds.js';
import { kindOf, OF_ANY_THING } from './kinds.js';
import { MOST, RARE, SOME } from './shares.js';
import type { Override, UnderstoodField } from './understanding.js';
import { examplesOf, idOf } from './understanding.js';
import { isListed, meaningsOf } from './words.js';

interface Choice {
  readonly field: Field;
  property: string | undefined;
  sureness: number;
  readonly isExplained: boolean;
}

/** A journal's name looks like an organisation's, and is often marked as the publisher. */
const UNSETTLED: ReadonlySet<string> = new Set(['publisher', 'organization']);
const FEWEST_WITH_LABEL = 3;
/** How many fields after the name a fallback may stand. */
const FALLBACK_REACH = 5;
const WORDING = { fewestCells: 4, share: 0.9 };
const LOWEST_NAMING_LEVEL = 3;

/** The surest first. */
export function propertiesOf(
  { fields, name }: Finding,
  kindName: string | null,
  override: Override | undefined,
  kindAt: KindAt,
): Map<UnderstoodField, Field> {
  const kind = kindOf(kindName ?? '');
  const choices = fields
    .filter((field) => field !== name && isTelling(field))
    .flatMap((field) => (kind ? choicesFor(field, kind, kindAt) : plainChoiceFor(field, kindName !== null)));
  if (kind) fallBack(kind, choices, name);
  // A biography gives only what no other field does.
  const [told, listed] = [true, false].map((isTold) =>
    choices.filter(({ field }) => (field.cells[0]!.slot === BIOGRAPHY) === isTold),
  );
  const sure = new Set(listed!.filter(({ sureness }) => sureness > 0).map(({ property }) => property));
  listed!.sort((one, other) => other.sureness - one.sureness);
  const properties = new Map<UnderstoodField, Field>();
  for (const choice of [...listed!, ...told!]) {
    const { field, sureness } = choice;
    const { key, label, coverage, cells } = field;
    const isSecond = [...properties.values()].includes(field);
    const id = idOf(isSecond ? `${key} again` : key);
    const chosen = override?.fields?.[id];
    // Beside "Code licences", "Asset licences" are something else.
    const judged = sureness === 0 && sure.has(choice.property) ? undefined : choice.property;
    const isCommon = !kind || (cells.length >= FEWEST_WITH_LABEL && coverage >= RARE);
    const isOwn =
      chosen === undefined &&
      !judged &&
      kindName !== null &&
      label !== undefined &&
      isCommon &&
      !isListed('generic', label);
    const property = chosen === undefined ? (isOwn ? label : (judged ?? null)) : chosen;
    if (property === null && coverage < RARE && chosen === undefined) continue;
    properties.set(
      { id, label, property, isOwn: isOwn || undefined, count: 0, examples: examplesOf(cells) },
      field,
    );
  }
  return properties;
}

function plainChoiceFor(field: Field, isRead: boolean): Choice {
  const meaning = isRead
    ? meaningsOf(field.label ?? '').find((name) => Object.hasOwn(OF_ANY_THING, name))
    : undefined;
  return { field, property: meaning && OF_ANY_THING[meaning], sureness: BY_WORDS, isExplained: false };
}

/** "Nature (2021)" has a date beside its meaning. */
function choicesFor(field: Field, kind: Kind, kindAt: KindAt): Choice[] {
  const meanings = meaningsOfField(field, kindAt);
  const meaning = meanings.find(({ name, sureness }) => {
    // A word such as "workshop" shows where a paper appeared, and not where an event is.
    if (name === 'venue' && sureness <= BY_WORDS && kind.properties.venue === 'location') return false;
    return Object.hasOwn(kind.properties, name) && (sureness > 0 || field.coverage >= MOST);
  });
  const isExplained = meanings.some(({ name, sureness }) => sureness > BY_WORDS && !UNSETTLED.has(name));
  const choice = {
    field,
    property: meaning && kind.properties[meaning.name],
    sureness: meaning?.sureness ?? 0,
    isExplained,
  };
  const date = kind.properties.date;
  const hasDate =
    date &&
    /^(?:isPartOf|publisher|location)$/.test(choice.property ?? '') &&
    shareOf(field.cells, ({ text }) => YEAR.test(text)) >= MOST;
  return hasDate ? [choice, { ...choice, property: date, sureness: BY_WORDS }] : [choice];
}

/** Gives the kind's fallback to the first short, unlinked text after the name that nothing explains. */
function fallBack(kind: Kind, choices: Choice[], name: Field): void {
  const property = kind.fallback && kind.properties[kind.fallback];
  if (!property || choices.some((each) => each.property === property && each.field.coverage >= SOME)) return;
  const chosen = choices.find(({ field, isExplained }) => {
    const isNear = field.place > name.place && field.place < name.place + FALLBACK_REACH;
    return (
      !isExplained &&
      isNear &&
      field.label === undefined &&
      field.coverage >= SOME &&
      !isWording(field) &&
      isPlain(field)
    );
  });
  if (!chosen) return;
  // Such a field may hold the date as well.
  if (chosen.property?.startsWith('date')) choices.push({ ...chosen });
  chosen.property = property;
  chosen.sureness = BY_FORM;
}

function isPlain({ cells }: Field): boolean {
  const plain = shareOf(
    cells,
    ({ shape, href, text, slot, level = Infinity }) =>
      shape === 'text' &&
      !href &&
      level > LOWEST_NAMING_LEVEL &&
      !slot.includes('caption') &&
      !isListed('generic', text),
  );
  return plain >= MOST;
}

/** The template's own words, such as "Posted by", which nearly every entry has. */
function isWording({ cells }: Field): boolean {
  const isUsual = ({ text }: Seen): boolean =>
    shareOf(cells, (other) => other.text === text) >= WORDING.share;
  return cells.length >= WORDING.fewestCells && cells.some(isUsual);
}
