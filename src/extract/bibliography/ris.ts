/** Reads RIS, with the tags of both its versions and the habits of EndNote, Zotero, Scopus and publishers. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { doiIn } from '../doi.js';
import type { Page } from '../page.js';
import { contributorsIn, markedAsOrganization } from './contributors.js';
import type { Bibliography, Contributor, Publication, PublicationType } from './publication.js';

const TYPES = new Map(
  Object.entries<PublicationType>({
    'JOUR JOURN EJOUR JFULL MGZN ABST INPR CONF CPAPER UNPB MANSCPT': 'ScholarlyArticle',
    'BOOK EBOOK EDBOOK': 'Book',
    'CHAP ECHAP': 'Chapter',
    THES: 'Thesis',
    RPRT: 'Report',
    'DATA DBASE': 'Dataset',
    COMP: 'SoftwareApplication',
  }).flatMap(([names, type]) => names.split(' ').map((name) => [name, type])),
);
const IN_JOURNAL = /JOUR|JFULL|MGZN|ABST|INPR/;

/** The standard has two spaces before the dash, which editors and web pages turn into one or a tab. */
const TAGGED_LINE = /^([A-Z][A-Z\d])\s{1,3}[-–](?:\s+(.*))?$/;
const ISSN = /\b\d{4}-?\d{3}[\dX]\b(?!-)/i;

interface Entry {
  readonly line: number;
  /** A value keeps its line breaks. */
  readonly values: Map<string, string[]>;
}

export function readRis({ source }: Page): Bibliography {
  const entries: Entry[] = [];
  let entry: Entry | undefined;
  let values: string[] | undefined;
  let hasEndTags = false;
  for (const [index, text] of source.split('\n').entries()) {
    const [, tag, value = ''] = TAGGED_LINE.exec(text.trim()) ?? [];
    if (tag === 'ER') {
      [entry, values, hasEndTags] = [undefined, undefined, true];
    } else if (tag) {
      if (tag === 'TY' && entry?.values.has('TY')) entry = undefined;
      if (!entry) entries.push((entry = { line: index + 1, values: new Map() }));
      values = getOrInsert(entry.values, tag, () => []);
      values.push(value);
    } else if (values && text.trim() !== '') {
      values.push(`${values.pop()}\n${text.trim()}`);
    }
  }
  const isCutOff = entry !== undefined && (hasEndTags || !source.endsWith('\n'));
  const message = 'The last entry has no "ER" line, so it may be cut off. It was read as it is.';
  const diagnostics = isCutOff
    ? [{ severity: 'warning', code: 'entry-unfinished', message, line: entry!.line } as const]
    : [];
  return { publications: entries.map(publicationOf), diagnostics, isCutOff };
}

function publicationOf({ line, values }: Entry): Publication {
  const all = (...tags: string[]): string[] => tags.flatMap((tag) => values.get(tag) ?? []).filter(Boolean);
  const first = (...tags: string[]): string | undefined => all(...tags)[0];
  const code = first('TY')?.toUpperCase() ?? '';
  const type = TYPES.get(code) ?? 'CreativeWork';
  const isIssued = type === 'Thesis' || type === 'Report';
  const isPart = type === 'ScholarlyArticle' || type === 'Chapter';
  const numbers = all('SN');
  return {
    line,
    type,
    title: first('TI', 'T1', 'CT') ?? (isPart ? undefined : first('BT')),
    authors: all('AU', 'A1').flatMap(contributorsOf),
    // The second authors of a thesis are its advisers, and those of a book the editors of its series.
    editors: (isPart || code === 'EDBOOK' ? all('ED', 'A2') : all('ED')).flatMap(contributorsOf),
    venue: isPart ? first('JF', 'T2', 'BT', 'C3', 'JO', 'JA', 'J2', 'J1') : undefined,
    isInJournal: IN_JOURNAL.test(code),
    date: dateOf(first('PY', 'Y1'), first('DA')),
    publisher: isIssued ? undefined : first('PB'),
    institution: isIssued ? first('PB') : undefined,
    volume: first('VL'),
    number: first('IS') ?? (type === 'Report' ? first('SN') : undefined),
    // Of a whole work, `SP` is the number of its pages.
    pages: isPart ? all('SP', 'EP').join('-') : undefined,
    doi: first('DO', 'DI') ?? doiIn(all('M3', 'L3').join(' ')),
    isbn: isIssued ? undefined : numbers.find((number) => !ISSN.test(number)),
    issn: ISSN.exec(numbers.join(' '))?.[0],
    url: first('UR')?.split(/\n|;\s/)[0],
    abstract: first('AB', 'N2'),
    keywords: all('KW').flatMap((keywords) => keywords.split(/[\n;]/)),
  };
}

/** Some programs put all the names under one tag, a line each. EndNote closes an organisation's with a comma. */
function contributorsOf(value: string): Contributor[] {
  return value
    .split('\n')
    .flatMap((name) =>
      /^[^,]+,$/.test(name) ? markedAsOrganization(name.slice(0, -1)) : contributorsIn(name.split(',')),
    );
}

/** `PY` is "2019" or "2019/03/05/". `DA` may add the month, or be the day on which the record was made. */
function dateOf(published: string | undefined, date: string | undefined): (string | undefined)[] {
  const [parts, more] = [published, date].map((text) => text?.split(/[/-]/, 3) ?? []) as [string[], string[]];
  if (parts[1] || more.length === 0) return parts;
  if (parts.length === 0 || more[0] === parts[0]) return more;
  return /^\p{L}{3,}/u.test(date!) ? [parts[0], ...date!.split(' ', 2)] : parts;
}
