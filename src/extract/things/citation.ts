/** Reads a line that cites a work, in any of the common styles, or that says "Title, by Author". */

import { doiIn } from '../doi.js';
import { withoutPreprintNumber } from '../preprints.js';
import type { Line, Mark } from './outline.js';
import { tagOf } from './outline.js';
import { likenessToPerson, readAuthors } from './people.js';
import { isOnlyDate } from './shapes.js';
import { hasWord, isListed } from './words.js';

export interface Citation {
  /** Nothing where it has a line of its own. */
  readonly title: string | undefined;
  readonly href: string | undefined;
  /** As written. */
  readonly authors: string | undefined;
  readonly year?: string | undefined;
  readonly venue?: string | undefined;
  readonly doi?: string | undefined;
}

interface Span {
  readonly start: number;
  readonly end: number;
}

const SHORTEST_CITATION = 40;
const SHORTEST_TITLE = 8;
/** A venue shows by one of its first words. */
const VENUE_OPENING_WORDS = 4;
const NUMBERING = /^(?:\[\w{1,12}\]|\(?\d{1,3}[.)])\s*/;
const YEAR = /(?<![\d./:–-])(?:19[4-9]|20[0-4])\d(?![\d–/-]|\.\d)/g;
/** What may stand between the authors and the title. */
const AFTER_AUTHORS =
  /^[\s.,:;–—-]*(?:\((?:eds?|hrsg|hg|dir)\.?\)[\s.,:]*)?(?:\([^()]{0,20}\d{4}[^()]{0,20}\)|\d{4}[a-z]?(?=[.,:]))?[\s.,:;–—-]*/i;
/** A title may quote words itself. */
const QUOTED =
  /^(?:["“„«]\s?((?:[^"“”]|(?<= )["“]\p{L}[^"“”]*["”]){4,}?)\s?["”“»](?!\p{L})|['‘](.{4,}?)['’](?!\p{L}))/u;
const SENTENCE_END =
  /(?<!\b(?:vs|[A-Z]|e\.g|i\.e|St|Dr))\.(?:\s|$)|[?!](?=\s+(?:In\b|\p{Lu}.{0,80}\d))|,\s[Ii]n:?\s(?=\p{Lu})/u;
/** The stops in ", J. Mud Res., 2021" end no sentence. */
const BEFORE_SHORTENED_VENUE =
  /, (?=\p{Lu}\p{Ll}{0,8}\. (?:\p{Lu}\p{Ll}*\.? ){0,4}\p{Lu}\p{Ll}*\.?,? \(?\d)/u;
const CLOSING_YEAR = /(?:\s?[–—-]\s?|\s\()(?:19|20)\d\d\)?\.?$/;
const EMPHASIS = new Set(['em', 'i', 'cite']);
const VENUE_LEAD =
  /^[\s.,:;"”'’»)–—-]*(?:(?:published|appeared|to appear|accepted|presented) (?:in|at|to|by):? |(?:in|en|dans|em):? |(?:talk|poster): )?/i;
const VENUE_END =
  /[,.;:]?\s*(?:\b(?:vol(?:ume)?|pp?|pages?|no|issue|doi|isbn|bd|s)\b[.:\s]+\d|(?<=rxiv)[: ]+\d|\bdoi\b|https?:|\[)|(?:[,.;]| [/|·] )\s*\(?(?:\p{L}{3,9}\.? )?\d+(?![\p{L}\d])|\s\(?\d+\s?[(:,;)]|\s\d+\.?$|(?<=\p{L}{6}|\))(?<!\bJ\. \p{L}+)\.\s/iu;

export function readCitation(line: Line): Citation | undefined {
  const { text, marks = [] } = line;
  if (text.length < SHORTEST_CITATION || !/[,.]/.test(text)) return undefined;
  const years = text.match(YEAR);
  if (!years && !marks.some(({ step }) => EMPHASIS.has(tagOf(step))) && !/["“]/.test(text)) return undefined;
  const parts = withAuthorsFirst(line) ?? withTitleFirst(line);
  if (!parts) return undefined;
  const { authors = '' } = parts;
  // The year may follow the title without a stop.
  const closing = parts.title.end === text.length ? (CLOSING_YEAR.exec(text)?.[0].length ?? 0) : 0;
  const title = { ...parts.title, end: parts.title.end - closing };
  const rest = parts.rest - closing;
  const name = tidyTitle(text.slice(title.start, title.end));
  if (title.start > 0 && (name.length < SHORTEST_TITLE || isVenue(name, text.slice(rest)))) {
    const source = text.slice(title.start);
    return { title: undefined, href: undefined, authors, year: years?.at(-1), venue: tidyVenue(source) };
  }
  if (name.length < SHORTEST_TITLE) return undefined;
  if (!/^[^\p{Ll}]|^\p{L}*[\p{Lu}\d:]/u.test(name)) return undefined;
  const before = text.slice(0, title.start).match(YEAR);
  const after = text.slice(title.end);
  const year = before?.[0] ?? /\((\d{4})\)/.exec(after)?.[1] ?? after.match(YEAR)?.at(-1);
  const venue = venueIn(line, rest);
  if (!year && !(venue && hasWord('venue', venue))) return undefined;
  // A sentence may start with a name and hold a year too.
  const isStyled = marks.length > 0 || before || /[,&]| and |\p{Lu}\./u.test(authors) || /["“«]/.test(text);
  if (!isStyled && !(venue && hasWord('venue', venue))) return undefined;
  const doi = doiIn(after, marks.find(({ href }) => href?.includes('doi.org/'))?.href);
  return { title: name, href: linkAt(marks, title), authors: parts.authors, year, venue, doi };
}

/** What follows the authors may be where the work appeared, and no title. */
function isVenue(text: string, rest: string): boolean {
  if (/^In:? \p{Lu}/u.test(text) && hasWord('venue', text)) return true;
  return (
    !/\p{L}{10}|\p{L}{3} \p{L}{4}/u.test(rest.replace(/\b(?:pages|volume)\b/g, '')) &&
    text.split(' ', VENUE_OPENING_WORDS).some((word) => isListed('venue', word)) &&
    !text.includes(':')
  );
}

type Parts = { title: Span; authors?: string; rest: number } | undefined;

function withAuthorsFirst(line: Line): Parts {
  const { text, marks = [] } = line;
  const start = NUMBERING.exec(text)?.[0].length ?? 0;
  const runEnd = endOfNames(text.slice(start));
  if (runEnd === undefined) return undefined;
  const end = endOfAuthors(line, start + runEnd);
  const gap = AFTER_AUTHORS.exec(text.slice(end))![0];
  const from = end + gap.length;
  const marked = marks.find(
    (mark) => mark.start >= end && Math.abs(mark.start - from) <= 1 && mark.end - from > SHORTEST_TITLE,
  );
  const quoted = QUOTED.exec(text.slice(from));
  // In a sentence, a name runs straight into the next word.
  if (!marked && !quoted && gap.trim() === '' && text[end - 1] !== '.') return undefined;
  const to = quoted ? from + quoted[0].length : (marked?.end ?? plainTitleEnd(line, from));
  return { title: { start: from, end: to }, authors: text.slice(start, end), rest: to };
}

/** After a comma, the first words of a title may pass for names: "Ann Weaver, Counting Moths and Bees at Night". */
function endOfNames(text: string): number | undefined {
  const run = readAuthors(text);
  if (!run || !/^ \p{Ll}/u.test(text.slice(run.end))) return run?.end;
  const last = run.authors.findLast((author) => likenessToPerson(author.text) !== 'unlikely');
  const end = last && last.index + last.text.length;
  return end !== undefined && /^, (?!and )/.test(text.slice(end)) ? end : run.end;
}

/** A misspelt name breaks off their run. If only names follow up to a quoted or linked title, they are authors too. */
function endOfAuthors({ text, marks = [] }: Line, runEnd: number): number {
  const rest = text.slice(runEnd);
  const link = marks.find(
    ({ start, end, href }) => href && start > runEnd && end - start > SHORTEST_CITATION / 2,
  );
  const quote = rest.search(/ ["“„«]/);
  const between = rest.slice(0, quote < 0 ? (link?.start ?? runEnd) - runEnd : quote).replace(/[\s,]+$/, '');
  const areNames =
    /^[,;] .*(?:[,;] | and )/.test(between) && !/(?<![\p{L}\p{M}'’-])\p{Ll}{4}|\d{4}/u.test(between);
  return areNames ? runEnd + between.length : runEnd;
}

/** At the end of its sentence, or where the venue's italics start. */
function plainTitleEnd({ text, marks = [] }: Line, from: number): number {
  const rest = text.slice(from);
  const stop = SENTENCE_END.exec(rest);
  const italic = marks.find(
    ({ start, step }) =>
      start > from && EMPHASIS.has(tagOf(step)) && /(?:[.,?!]| [Ii]n:?) $/.test(text.slice(from, start)),
  );
  const sentenceEnd = stop ? stop.index + (/[?!]/.test(stop[0]) ? 1 : 0) : rest.length;
  if (italic && italic.start - from <= sentenceEnd) return italic.start;
  // Some styles part everything by commas.
  const venueAt = text.endsWith(', ', from) ? rest.search(BEFORE_SHORTENED_VENUE) : -1;
  if (venueAt > SHORTEST_TITLE && venueAt < sentenceEnd) return from + venueAt;
  const comma = rest.indexOf(', ');
  const [sentence, following] = [rest.slice(0, sentenceEnd), rest.slice(sentenceEnd)];
  const isInDate = /^\. \d\d?\b/.test(following) && /[,–-] \p{Lu}\p{Ll}{2,3}$/u.test(sentence);
  const isOneSentence = following.length <= 1 || isInDate || /\b(?:pp?|vol|no|proc)$/i.test(sentence);
  const endsTitle =
    isOneSentence && comma > SHORTEST_TITLE && likenessToPerson(rest.slice(0, comma)) !== 'likely';
  return from + (endsTitle ? comma : sentenceEnd);
}

function withTitleFirst({ text, marks = [] }: Line): Parts {
  const start = NUMBERING.exec(text)?.[0].length ?? 0;
  const quoted = QUOTED.exec(text.slice(start));
  const marked = marks.find((mark) => mark.start === start && mark.end > start && mark.end < text.length);
  const end = quoted
    ? start + quoted[0].length
    : (marked?.end ?? start + text.slice(start).search(SENTENCE_END));
  if (end <= start) return undefined;
  const gap = /^[\s.,:;–—(-]*(?:\d{4}\)[\s.,]*)?(?:by |with )?/.exec(text.slice(end))![0];
  const run = readAuthors(text.slice(end + gap.length));
  const rest = end + gap.length + (run?.end ?? 0);
  const isItalic = marks.some((mark) => mark.start >= end && EMPHASIS.has(tagOf(mark.step)));
  if (quoted && isItalic && /^\s\(?\d{4}\)?\./.test(text.slice(end))) {
    return { title: { start, end }, rest: end };
  }
  if (!run || /^ \p{Ll}/u.test(text.slice(rest))) return undefined;
  return { title: { start, end }, authors: text.slice(end + gap.length, rest), rest };
}

function venueIn({ text, marks = [] }: Line, from: number): string | undefined {
  const italic = marks.find(
    ({ start, end, step }) => start >= from && end > start + 1 && EMPHASIS.has(tagOf(step)),
  );
  const links = marks.filter(
    ({ start, end, href }) => start >= from && href && isListed('generic', text.slice(start, end)),
  );
  const marked = italic && text.slice(italic.start, italic.end);
  // Italics show where the name ends, even one with a year in it.
  if (marked && !/\d\W*$/.test(marked)) return marked.replace(VENUE_LEAD, '').replace(/[\s,.]+$/, '');
  return tidyVenue(marked ?? text.slice(from, links[0]?.start));
}

/** Without "In", and without the volume, pages and year. */
export function tidyVenue(text: string): string | undefined {
  const rest = text.replace(/^[\s.,]*\(\d{4}\)/, '').replace(VENUE_LEAD, '');
  const end = rest.search(VENUE_END);
  const venue = (end < 0 ? rest : rest.slice(0, end)).replace(/\([^()]*$/, '').replace(/[\s,;:.–—-]+$/, '');
  return /\p{L}{2}/u.test(venue) && !/^\p{Ll}+ \p{Ll}+ |^\d{4}\./u.test(venue) && !isOnlyDate(venue)
    ? withoutPreprintNumber(venue)
    : undefined;
}

export function tidyTitle(text: string): string {
  const bare = text
    .replace(/(?:[.,] [Ii]n:?)?[\s,;:]*$/, '')
    .replace(/^["“„«'‘]\s?(.*?)\s?["”“»'’][.,]?$/, '$1');
  return bare.replace(/(?<!\b\p{Lu}|\.)\.$|,$/u, '');
}

function linkAt(marks: readonly Mark[], { start, end }: Span): string | undefined {
  return marks.find((mark) => mark.href && mark.start <= start + 1 && mark.end >= end - 2)?.href;
}

const LONGEST_BYLINE = 200;

/** "Emma, by Jane Austen". Where no markup sets the title apart, only a word that always means "by" will do. */
export function readByline({
  text,
  marks = [],
}: Line): (Citation & { title: string; isMarked: boolean }) | undefined {
  if (text.length > LONGEST_BYLINE) return undefined;
  const marked = marks.findLast(
    ({ start, end }) => start === 0 && end > 0 && end < text.length - ' by '.length,
  );
  const end = marked?.end ?? QUOTED.exec(text)?.[0].length ?? text.lastIndexOf(' by ');
  const [lead, word] = /^[\s,:(–—-]*(\p{L}+) /u.exec(text.slice(Math.max(end, 0))) ?? [];
  if (end <= 0 || !lead || !isListed('by', word!)) return undefined;
  // "Carla di Marco" is one name.
  if (word !== 'by' && likenessToPerson(text.replace(/ \(.*/, '')) === 'likely') return undefined;
  const authors = text.slice(end + lead.length).replace(/\s*(?:\(.*|\)|[,:] \p{Ll}.*| [-–—] .*)$/u, '');
  const run = readAuthors(authors);
  if (!run && !(marked && /^\p{Lu}\S*(?: \S+){0,3}$/u.test(authors))) return undefined;
  if (run && authors.length - run.end > SHORTEST_CITATION) return undefined;
  const title = { start: 0, end };
  const isMarked = marked !== undefined && EMPHASIS.has(tagOf(marked.step));
  return { title: tidyTitle(text.slice(0, end)), href: linkAt(marks, title), authors, isMarked };
}
