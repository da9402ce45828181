/**
 * A PDF's title, authors and date. What the file declares is often left by a program or an account, such as
 * "Microsoft Word - draft.doc" and "admin", or is missing. Its first sheet then says more.
 */

import { likenessToPerson, readPeople } from '../../language/people/index.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { quote } from '../../rdf/repair.js';
import type { PdfDescription } from '../page.js';
import type { Paragraph } from './paragraphs.js';
import type { PdfFile } from './pdf-file.js';

const JUNK_TITLES = [
  /^Microsoft (?:Office )?\w+ - /i,
  /\.(?:docx?|rtf|odt|od[ps]|pptx?|xlsx?|pdf|tex|dvi|e?ps|indd|qx[dp]|pmd|p65|fm|cdr|ai|psd|tiff?|jpe?g|png|txt|html?|md|pages|key)$/i,
  /^(?:[a-z]:\\|\/\S|\w+:\/\/|about:blank|doi:|PII:)/i,
  /^\(?(?:untitled|unbenannt|sans titre|sin título|no title|no job name|unknown|none|null)\b/i,
  /^(?:(?:new |scanned |word )?(?:document[oe]?|dokument|image)|(?:paper )?title|slide|folie|diapositiv[ae]|layout|book|print|scan|main|draft|paper)[\s-]*\d*$/i,
  /^(?:PowerPoint[ -])?(?:presentation|präsentation|présentation|presentación)(?: (?:de )?PowerPoint)?\s*\d*$/i,
  // A file's name or a job's number, and text in a wrong encoding.
  /^\S*(?:_|\d{3})\S*$|^\P{L}*$|[\uFFFD\p{Cc}]/u,
];
const ACCOUNT =
  /\b(?:admin\w*|user|usuario|utente|utilisateur|benutzer|owner|author|customer|guest|default|unknown|anonymous|microsoft|windows|adobe|\w*tex)\b/i;
const SECTION = /^(?:(?:abstract|summary|introduction|contents)(?:$|[.:—])|\d\.? )/i;

const LONGEST_TITLE = 300;
/** The authors stand within this many lines of the title, between their institutions. */
const BYLINE_LINES = 6;
/** A clock that was never set gives 1970 or 1980, and PDF is younger than that. */
const FIRST_YEAR = 1990;

export function describePdf({ declared }: PdfFile, paragraphs: readonly Paragraph[]): PdfDescription {
  const front = paragraphs.filter(({ sheet }) => sheet === 0);
  const headline = headlineOf(front);
  const frontText = front.map(({ text }) => text).join(' ');
  const titles = declared.titles.filter((text) => isTitle(text) || text === headline?.text);
  const [authors = []] = declared.authors
    .map((texts) => texts.flatMap((text) => authorsIn(text, frontText)))
    .filter((names) => names.length > 0);
  const junk = [
    ...(titles.length === 0 ? declared.titles.map((text) => junkNote('title', text)) : []),
    ...(authors.length === 0 ? declared.authors.flat().map((text) => junkNote('author', text)) : []),
  ];
  const shown = headline ? shownAuthors(front.slice(front.indexOf(headline) + 1)) : [];
  return {
    title: titles[0] ?? headline?.text,
    // Publishers often declare only the first author.
    authors: [...new Set(authors.every((name) => shown.includes(name)) ? shown : authors)],
    // That of a scan is the day on which it was scanned.
    date: paragraphs.length > 0 ? declared.dates.map(dayOf).find(Boolean) : undefined,
    language: /^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i.exec(declared.language ?? '')?.[0],
    diagnostics: junk,
  };
}

function isTitle(text: string): boolean {
  return text.length <= LONGEST_TITLE && !JUNK_TITLES.some((pattern) => pattern.test(text));
}

/** The largest heading that is no section's. Preprint servers stamp a larger line on the margin. */
function headlineOf(front: readonly Paragraph[]): Paragraph | undefined {
  return front
    .filter(({ isHeading, text }) => isHeading && /\p{L}{2}/u.test(text) && text.length <= LONGEST_TITLE)
    .filter(({ text }) => !/^\w+Xiv:/i.test(text) && !SECTION.test(text))
    .sort((one, other) => other.size - one.size)[0];
}

/** People's names, or an organisation's if the first sheet has it too. */
function authorsIn(text: string, frontText: string): string[] {
  if (ACCOUNT.test(text) || !/ |^\p{Lo}+$/u.test(text)) return [];
  return readPeople(text)?.map(({ name }) => name) ?? (frontText.includes(text) ? [text] : []);
}

function shownAuthors(belowTitle: readonly Paragraph[]): string[] {
  const lines = belowTitle.flatMap((paragraph) => paragraph.lines).slice(0, BYLINE_LINES);
  const end = lines.findIndex((line) => SECTION.test(line));
  return (end < 0 ? lines : lines.slice(0, end)).flatMap((line) => {
    const names = readPeople(line.replace(/^(?:by|and) |,? and$/i, ''))?.map(({ name }) => name) ?? [];
    return names.some((name) => likenessToPerson(name) === 'likely') ? names : [];
  });
}

/** "D:20190305120000+01'00'" or "2019-03-05T12:00:00+01:00", as the day where it was written. */
function dayOf(text: string): string | undefined {
  const [, year, month, day] = /^(?:D:)?(\d{4})-?(\d\d)-?(\d\d)/.exec(text) ?? [];
  const date = `${year}-${month}-${day}`;
  return Number(year) >= FIRST_YEAR && new Date(date).toJSON()?.startsWith(date) ? date : undefined;
}

function junkNote(what: string, text: string): Diagnostic {
  const message = `The PDF's properties give the ${what} ${quote(text)}, which does not look like one and was left out.`;
  return { severity: 'info', code: 'pdf-metadata-ignored', message };
}
