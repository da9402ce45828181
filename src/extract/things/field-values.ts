/** Reads the values of one field of one thing, in the form that its property wants. */

import { findTimes } from '../../language/dates/index.js';
import type { Author } from '../../language/people/index.js';
import { readPersonName } from '../../language/people/index.js';
import { withoutPreprintNumber } from '../preprints.js';
import type { Value } from './cells.js';
import { readCitation, tidyVenue } from './citation.js';
import type { Fields, PlacedCell } from './entries.js';
import { likenessToPerson, readAuthors } from './people.js';
import { namesOrganization } from './posts.js';
import { hasWord, isButton, isListed, isUnspaced, meaningsOf } from './words.js';

const LONGEST_LISTED = 80;
const MOST_NAME_WORDS = 5;
/** After a name, it is the person's organisation. */
const ACRONYM = /^\p{Lu}{2,6}$/u;
const MINUTES =
  /(\d+(?:[.,]\d+)?)\s?(?:(h(?:ours?|rs?|eures?|oras?)?|std|stunden?|or[ae]|uur|時間)|(m(?:in\p{L}*|n)?|分))(?!\p{L})\.?\s?(\d\d(?!\s?\p{L}))?/giu;

/** A venue's name with a volume, pages or a date behind it. */
const WITH_DETAILS = /,.*\d|\(\d{4}\)$|\d{4}(?:;|\.$)| [/|·] .{0,10}\d{4}$/;
const REMARK = /^[*†]? \(((?:[^();]|\([^()]*\))+)\)/;

export interface Named extends Value {
  /** The organisation in brackets after the name. */
  readonly employer?: string | undefined;
}

function employerAfter(text: string, { index, text: written }: Author): string | undefined {
  const remark = REMARK.exec(text.slice(index + written.length))?.[1];
  const isOther = !remark || /\b\d/.test(remark) || hasWord('role', remark) || meaningsOf(remark).length > 0;
  return !isOther && namesOrganization(remark) ? remark : undefined;
}

/** The people in a cell, each with the link on the name. In a field of people, a handle counts as a name. */
export function peopleIn(cell: PlacedCell): Named[] {
  const { text, parts = [] } = cell;
  const links = new Map(parts.map((part) => [part.text, part.href]));
  const partsLength = parts.reduce((sum, part) => sum + part.text.length + ', and '.length, 0);
  const isMarkedOut = parts.length > 0 && parts.every(({ href }) => href) && partsLength >= text.length;
  const run = isMarkedOut ? undefined : readAuthors(text);
  const rest = text.slice(run?.end ?? 0);
  if (run && !(/^[,;] /.test(rest) && (run.authors.length > 1 || cell.meaning === 'author'))) {
    return run.authors.map((author) => ({
      text: author.name,
      href: links.get(author.text) ?? (run.authors.length === 1 ? cell.href : undefined),
      employer: employerAfter(text, author),
    }));
  }
  const pieces = isMarkedOut
    ? parts
    : rest
        .split(/\s*[,;、]\s*(?:and |& )?| (?:and|&|und|et) /)
        .map((piece) => ({ text: piece, href: links.get(piece) ?? cell.href }));
  const others = pieces.flatMap(({ text: written, href }) => {
    const bare = written.replace(/\s?[(（].*|[*†]+$/, '');
    if (run && ACRONYM.test(bare)) return [];
    const read = href && likenessToPerson(bare) !== 'likely' ? undefined : readPersonName(bare);
    const name = read?.name ?? (href && /\p{L}/u.test(bare) ? written : undefined);
    const isName =
      name !== undefined && name.split(' ').length <= MOST_NAME_WORDS && !isListed('generic', name);
    return isName &&
      (href || (!(!name.includes(' ') && run) && !(hasWord('organization', name) || hasWord('role', name))))
      ? { text: name, href }
      : [];
  });
  return [
    ...(run?.authors.map(({ name, text: written }) => ({ text: name, href: links.get(written) })) ?? []),
    ...others,
  ];
}

/** Where a work appeared. Under "Publication", some pages cite the whole work. */
export function venueIn({ text, slot, meaning, label, parts }: PlacedCell): string | undefined {
  // "DOI PMID" is a row of links.
  if (!/\p{L}/u.test(text) || isButton(text) || (parts?.[1] && parts.every(({ href }) => href))) {
    return undefined;
  }
  const citation = label === undefined ? undefined : readCitation({ text, slot });
  if (citation?.title && citation.authors) return citation.venue;
  return meaning !== 'venue' && WITH_DETAILS.test(text)
    ? tidyVenue(text)
    : withoutPreprintNumber(text.replace(/^In:? /, ''));
}

/** The entries of "maps, transport; open data", or of a row of tags. */
export function listIn({ text, parts = [] }: PlacedCell): string[] {
  const covered = parts.reduce((sum, part) => sum + part.text.length, 0);
  const isMarkedOut = parts.length > 1 && text.replace(/[\s,;|·]/g, '').length <= covered;
  const separator = isUnspaced(text) ? /\s*[,;、，・]\s*/ : /\s*(?:[,;](?![^(]{0,60}\))|[|·•])\s*/;
  const entries = isMarkedOut ? parts.map((part) => part.text) : text.split(separator);
  return entries
    .map((entry) => entry.replace(/^(?:#|and )|(?<=\p{Ll}{3})\.$/gu, ''))
    .filter((entry) => entry !== '' && entry.length <= LONGEST_LISTED);
}

/** The time of day that stands in a field of its own. Behind its label, "10.30" is one too. */
export function timeIn(fields: Fields): ReturnType<typeof findTimes>[number] | undefined {
  const cells = [...fields.values()].map(([first]) => first!);
  const clock = cells.find(
    ({ shape, label }) => shape === 'time' || meaningsOf(label ?? '').includes('time'),
  );
  return clock && findTimes(clock.text.replace(/\b(\d\d?)\.(\d\d)\b(?!\.\d)/g, '$1:$2'))[0];
}

/** "1 h 30" as `PT1H30M`. */
export function durationIn(text: string): string | undefined {
  let minutes = 0;
  for (const [, amount, hours, , more] of text.matchAll(MINUTES)) {
    minutes += Number(amount!.replace(',', '.')) * (hours ? 60 : 1) + Number(more ?? 0);
  }
  const [hours, rest] = [Math.floor(minutes / 60), Math.round(minutes % 60)];
  return minutes > 0 ? `PT${hours > 0 ? `${hours}H` : ''}${rest > 0 ? `${rest}M` : ''}` : undefined;
}
