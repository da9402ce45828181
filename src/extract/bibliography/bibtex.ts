/** Reads BibTeX and BibLaTeX. The library does the syntax, LaTeX and `@string`, and goes on after a mistake. */

import type { Creator, Entry, ParseError } from '@retorquere/bibtex-parser';
import { parse } from '@retorquere/bibtex-parser';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { quote } from '../../rdf/repair.js';
import type { Page } from '../page.js';
import { withPlainSigns } from './bibtex-signs.js';
import { contributorsIn, markedAsOrganization } from './contributors.js';
import type { Bibliography, Contributor, Publication, PublicationType } from './publication.js';
import { entryDropped, valueDropped } from './publication.js';

const TYPES = new Map(
  Object.entries<PublicationType>({
    'article inproceedings conference unpublished preprint': 'ScholarlyArticle',
    'book mvbook booklet collection mvcollection proceedings mvproceedings': 'Book',
    'inbook incollection': 'Chapter',
    'phdthesis mastersthesis bachelorsthesis thesis': 'Thesis',
    'techreport report manual': 'Report',
    dataset: 'Dataset',
    software: 'SoftwareApplication',
  }).flatMap(([names, type]) => names.split(' ').map((name) => [name, type])),
);

const SIGNS = { underscore: '_', less: '<', greater: '>' };
const ENTRY_START = /^@\s*\w+\s*[{(]/;
const TOO_MANY_COMMAS = /unexpected \d+-part name/;

/** What an entry takes from the one that its `crossref` names, besides the title of the book. */
const INHERITED = ['editor', 'publisher', 'journal', 'volume', 'year', 'month', 'date', 'isbn'];

export function readBibtex(page: Page): Bibliography {
  const source = withPlainSigns(page.source);
  const library = parse(source, {
    sentenceCase: false,
    // The library's own way takes quadratic time, and says nothing of a missing entry.
    applyCrossRef: false,
    fieldMode: { keywords: 'richtext' },
    // A macro from the author's own style file, such as `\sysname`, is best shown by its name.
    unsupported: (_node, tex) => tex.replace(/^\\/, ''),
  });
  const errors = library.errors.map(({ error, input = '' }) => ({ error, input }));
  const lists = errors.filter(({ error }) => TOO_MANY_COMMAS.test(error)).map(({ input }) => input);
  const diagnostics = errors.flatMap((error) => diagnosticOf(error, source));
  // Of a broken entry, the library gives the fields before the mistake, and no `input`.
  const entries = library.entries.filter(({ input }) => input !== '');
  const byKey = new Map(entries.toReversed().map((entry) => [entry.key.toLowerCase(), entry]));
  const lineOf = lineFinder(source);

  const publications = entries.map((entry) => {
    const { key, fields, input } = entry;
    const line = lineOf(input);
    if (key !== '' && byKey.get(key.toLowerCase()) !== entry) {
      const message = `The key ${quote(key)} is used twice. Both entries were read.`;
      diagnostics.push({ severity: 'info', code: 'duplicate-key', message, line });
    }
    const parent = fields.crossref ? byKey.get(fields.crossref.toLowerCase()) : undefined;
    if (fields.crossref && !parent) {
      diagnostics.push(
        valueDropped(line, `The file has no entry ${quote(fields.crossref)} for this crossref.`),
      );
    }
    return publicationOf(parent ? withFieldsOf(parent, entry) : entry, line, lists);
  });
  const isLastBroken = errors.some(({ input }) => ENTRY_START.test(input) && source.endsWith(input));
  return {
    publications,
    diagnostics,
    isCutOff: isLastBroken && !/\n\s*[})]$|[}"]\s*[})]$/.test(source.trimEnd()),
  };
}

function withFieldsOf({ fields }: Entry, entry: Entry): Entry {
  const inherited = Object.fromEntries(INHERITED.map((name) => [name, fields[name]]));
  const booktitle = fields.booktitle ?? fields.title;
  return { ...entry, fields: Object.assign(inherited, { booktitle }, entry.fields) };
}

function publicationOf({ type, fields }: Entry, line: number, lists: readonly string[]): Publication {
  const contributors = (creators: readonly Creator[] = []): Contributor[] =>
    creators.flatMap((creator) => contributorsOf(creator, lists));
  const journal = fields.journal ?? fields.journaltitle;
  const isPreprint = type === 'misc' && (journal ?? fields.eprint) !== undefined;
  const known = isPreprint ? 'ScholarlyArticle' : (TYPES.get(type) ?? 'CreativeWork');
  return {
    line,
    // Without a book's title beside it, the title of an `@inbook` is the book's own.
    type: type === 'inbook' && !fields.booktitle ? 'Book' : known,
    title: [fields.title, fields.subtitle].filter(Boolean).join(': '),
    authors: contributors(fields.author),
    editors: contributors(fields.editor),
    venue: journal ?? fields.booktitle ?? fields.eventtitle,
    isInJournal: journal !== undefined,
    date: fields.date?.split('/')[0]!.split(/[-–T]/, 3) ?? [fields.year, fields.month, fields.day],
    publisher: fields.publisher?.join(' and '),
    institution: fields.school ?? fields.institution?.join(' and '),
    volume: fields.volume,
    number: fields.number ?? fields.issue,
    pages: fields.pages,
    doi: unescaped(fields.doi),
    isbn: fields.isbn,
    issn: fields.issn,
    url: unescaped(fields.url) ?? /<a href="([^"]+)"/.exec(fields.howpublished ?? '')?.[1],
    abstract: fields.abstract,
    keywords: fields.keywords ?? [],
  };
}

/** `lists` are the names with too many commas, whole. The library keeps only their first three parts. */
function contributorsOf(creator: Creator, lists: readonly string[]): Contributor[] {
  const { name, prefix, lastName, suffix, firstName } = creator;
  if (name !== undefined) return markedAsOrganization(name);
  const parts = [[prefix, lastName].filter(Boolean).join(' '), suffix, firstName].filter(
    (part) => part !== undefined,
  );
  const list = suffix && lists.find((each) => each.startsWith(`${parts.join(', ')}, `));
  return contributorsIn(list ? list.split(', ') : parts);
}

/** Links are read as they are written, but people escape them as they would any text. */
function unescaped(text: string | undefined): string | undefined {
  return text
    ?.replace(/\\text(underscore|less|greater) ?/g, (_command, name: keyof typeof SIGNS) => SIGNS[name])
    .replace(/\\url\b|\\(?=[_%&#~$])|[{}]/g, '');
}

function diagnosticOf({ error, input }: Required<ParseError>, source: string): Diagnostic[] {
  if (TOO_MANY_COMMAS.test(error)) return [];
  if (input === '') return [valueDropped(undefined, `${error}: its name stands in for its text.`)];
  // Between entries, all is comment, and may hold an e-mail address.
  if (!ENTRY_START.test(input)) return [];
  const reason = `${quote(input.split('\n', 1)[0]!)} has a mistake: ${error.split('\n', 1)[0]}`;
  return [entryDropped(lineFinder(source)(input), reason)];
}

/** Gives the line of each text, if asked in the order in which the source has them. */
function lineFinder(source: string): (text: string) => number {
  let [offset, line] = [0, 1];
  return (text) => {
    const start = source.indexOf(text, offset);
    const found = line + source.slice(offset, start).split('\n').length - 1;
    [offset, line] = [start + text.length, found + text.split('\n').length - 1];
    return found;
  };
}
