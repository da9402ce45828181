/** Writes publications in schema.org's terms, the same ones that citation `meta` tags and cited lines get. */

import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { quote } from '../../rdf/repair.js';
import type { BlankNode, Iri, Literal, Term, Triple } from '../../rdf/term.js';
import { blankNode, iri, literal } from '../../rdf/term.js';
import { ol, rdf, schema } from '../../rdf/vocabulary.js';
import { doiIn, doiIriOf } from '../doi.js';
import { withoutPreprintNumber } from '../preprints.js';
import { readStatedTime } from '../stated-time.js';
import { plainText } from './plain-text.js';
import type { Contributor, Publication } from './publication.js';
import { entryDropped, valueDropped } from './publication.js';

type Texts = Readonly<Record<string, string | undefined>>;

/** Older ones hold `<` and `>`, at which a DOI in running text ends. */
const WHOLE_DOI = /10\.\d{4,9}\/\S*<\S+>\S+$/;

export class PublicationGraph {
  readonly triples: Triple[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** People, organisations and venues, by all that is said of them. */
  readonly #named = new Map<string, BlankNode>();
  #nodeCount = 0;

  constructor(private readonly file: Iri) {}

  add(publication: Publication): void {
    const { line, type, authors, editors, publisher, institution } = publication;
    const name = plainText(publication.title ?? '');
    if (name === '') return void this.diagnostics.push(entryDropped(line, 'It has no title.'));

    const work = this.#node(type, {
      name,
      abstract: publication.abstract,
      volumeNumber: publication.volume,
      [type === 'Report' ? 'reportNumber' : 'issueNumber']: publication.number,
      pagination: publication.pages?.replace(/\s*[-‐–—]+\s*/g, '-'),
      isbn: type === 'Book' ? publication.isbn : undefined,
    });
    // The file only cites it. Otherwise the one work of a file would count as a thing with a page of its own.
    this.triples.push([this.file, schema('citation'), work]);
    for (const keyword of publication.keywords) this.#sayTexts(work, { keywords: keyword });
    this.#say(work, 'datePublished', this.#dateOf(publication));
    this.#sayLinks(work, publication);
    this.#sayAuthors(work, authors);

    const venue = type === 'Book' ? undefined : this.#venueOf(publication);
    this.#say(work, 'isPartOf', venue);
    // The editors of proceedings did not edit one paper.
    for (const editor of editors) this.#say(venue ?? work, 'editor', this.#contributor(editor));
    this.#say(work, 'publisher', this.#thing('Organization', publisher));
    this.#say(work, 'sourceOrganization', this.#thing('Organization', institution));
  }

  #sayAuthors(work: BlankNode, authors: readonly Contributor[]): void {
    const nodes = authors.map((author) => this.#contributor(author));
    for (const node of nodes) this.#say(work, 'author', node);
    if (nodes.length < 2) return;
    let rest: Term = rdf('nil');
    for (const node of nodes.toReversed()) {
      const cell = this.#blankNode();
      this.triples.push([cell, rdf('first'), node], [cell, rdf('rest'), rest]);
      rest = cell;
    }
    this.triples.push([work, ol('authorList'), rest]);
  }

  #sayLinks(work: BlankNode, { line, doi: written, url }: Publication): void {
    const doi = WHOLE_DOI.exec(written ?? '')?.[0] ?? doiIn(written ?? '', written) ?? doiIn('', url);
    if (doi) {
      this.#say(work, 'identifier', literal(doi));
      this.#say(work, 'sameAs', doiIriOf(doi.replace(/[<>#]/g, encodeURIComponent)));
    } else if (written) this.diagnostics.push(valueDropped(line, `${quote(written)} is no DOI.`));

    if (!url || doiIn('', url)) return;
    const address = URL.parse(url.trim().replace(/^www\./, 'https://www.'), this.file.slice(1, -1));
    if (address && /^(?:https?|ftp):$/.test(address.protocol) && /[./]/.test(url)) {
      this.#say(work, 'url', iri(address.href));
    } else this.diagnostics.push(valueDropped(line, `${quote(url)} is no web address.`));
  }

  /** As exact as the entry allows. A season, or a day that is not in the calendar, leaves the rest. */
  #dateOf({ line, date: [written, month, day] }: Publication): Literal | undefined {
    if (!written) return undefined;
    const year = /(?<!\d)\d{4}(?!\d)/.exec(written)?.[0];
    if (!year) return void this.diagnostics.push(valueDropped(line, `${quote(written)} is no year.`));
    const named = /\p{L}{3,}/u.exec(month ?? '')?.[0];
    const ofMonth = named ? `${named} ${year}` : `${year}/${month}`;
    const ofDay = named ? `${day} ${ofMonth}` : `${year}-${month?.padStart(2, '0')}-${day?.padStart(2, '0')}`;
    return [day && month && ofDay, month && ofMonth, year]
      .map((text) => (text ? readStatedTime(text, undefined).value : undefined))
      .find((value) => value?.startsWith(year, 1));
  }

  #venueOf({ type, venue, isInJournal, isbn, issn }: Publication): BlankNode | undefined {
    if (isInJournal) return this.#thing('Periodical', venue && withoutPreprintNumber(venue), { issn });
    return type === 'Chapter' ? this.#thing('Book', venue, { isbn }) : this.#thing('CreativeWork', venue);
  }

  #contributor({ type, name, givenName, familyName }: Contributor): BlankNode {
    return this.#thing(type, name, { givenName, familyName })!;
  }

  #thing(type: string, written: string | undefined, texts: Texts = {}): BlankNode | undefined {
    const name = plainText(written ?? '');
    if (name === '') return undefined;
    const described = { name, ...texts };
    return getOrInsert(this.#named, type + JSON.stringify(described), () => this.#node(type, described));
  }

  #node(type: string, texts: Texts): BlankNode {
    const node = this.#blankNode();
    this.triples.push([node, rdf('type'), schema(type)]);
    this.#sayTexts(node, texts);
    return node;
  }

  #blankNode(): BlankNode {
    return blankNode(`entry${this.#nodeCount++}`);
  }

  #sayTexts(node: BlankNode, texts: Texts): void {
    for (const [property, written = ''] of Object.entries(texts)) {
      const text = plainText(written);
      if (text !== '') this.#say(node, property, literal(text));
    }
  }

  #say(node: BlankNode, property: string, value: Term | undefined): void {
    if (value) this.triples.push([node, schema(property), value]);
  }
}
