/** Turns the cells of one field into facts, in the form that its property wants. */

import type { DateContext } from '../../language/dates/index.js';
import { givenNameFirst } from '../../language/people/index.js';
import type { Iri, Term } from '../../rdf/term.js';
import { iri, literal, valueOf } from '../../rdf/term.js';
import { ol, rdf, rdfs, schema, xsd } from '../../rdf/vocabulary.js';
import { doiIn, doiIriOf } from '../doi.js';
import { conventionsOf, dateLiteral, readValue } from '../values/index.js';
import { resolve } from './addresses.js';
import { dateIn, DAY_LENGTH, soleDayIn, YEAR } from './calendar.js';
import type { PlacedCell } from './entries.js';
import { HEADING_DATE } from './entries.js';
import type { Named } from './field-values.js';
import { durationIn, listIn, peopleIn, timeIn, venueIn } from './field-values.js';
import { isSentence } from './fields.js';
import type { Source, Survey } from './groups.js';
import { formOf } from './kinds.js';
import type { Mentions } from './mentions.js';
import type { Found } from './page-things.js';
import { postIn } from './posts.js';
import { emailIn, isbnIn, phoneIn, priceIn } from './shapes.js';
import { statedValueOf } from './stated.js';
import type { UnderstoodField } from './understanding.js';
import { hasWord, isListed, meaningsOf } from './words.js';

const TYPE = rdf('type');
const LONGEST_TEXT = 140;
const MOST_LISTED_WORDS = 3;
/** Their values are spread over the like entries of a short list. */
export const MANY_VALUED: ReadonlySet<string> = new Set(['people', 'list', 'lines']);
/** A hash tag, or a text with a day in it. */
const NO_PLACE = /^#\p{L}|\b\d\d?[./]\d\d?[./]\d{4}\b/u;
const LONG_SENTENCE = /^(?:\S+ ){9}.*\.$/;

export interface Subject {
  readonly term: Iri;
  readonly found: Found;
  /** The field that is being read has family names first. */
  readonly isTurned?: boolean;
}

export class FieldFacts {
  readonly #base: string;

  constructor(
    private readonly source: Source,
    private readonly survey: Survey,
    private readonly graph: Mentions,
  ) {
    this.#base = source.outline.base ?? source.url;
  }

  values(subject: Subject, property: string, cells: readonly PlacedCell[]): Term[] {
    const form = formOf(property);
    const { item, plan } = subject.found;
    const stated = item ? undefined : statedValueOf(this.source.outline.stated, plan.group.kind!, property);
    if (stated !== undefined && form !== 'date') return [literal(stated)];
    const values = (MANY_VALUED.has(form) ? cells : cells.slice(0, 1)).flatMap((cell) =>
      this.#read(subject, property, cell, cells),
    );
    // Markup may give the day on which the page was made, so another date is worth saying.
    for (const value of values.filter((each) => !stated?.startsWith(valueOf(each)))) {
      this.graph.say(subject.term, property, value);
    }
    return values;
  }

  #read(subject: Subject, property: string, cell: PlacedCell, cells: readonly PlacedCell[]): Term[] {
    const { text, href } = cell;
    const some = <Read>(value: Read | undefined, make: (value: Read) => Term): Term[] =>
      value ? [make(value)] : [];
    const isShort =
      text.length <= LONGEST_TEXT &&
      /[\p{L}\d]/u.test(text) &&
      !isListed('generic', text) &&
      (!isSentence(text) || (cell.label !== undefined && formOf(property) === 'text'));
    switch (formOf(property)) {
      case 'people':
        return peopleIn(cell).map((person) => this.#person(subject, property, person, cell));
      case 'organization': {
        const named = cell.parts?.length === 1 && cell.parts[0]!.href ? cell.parts[0]! : cell;
        if (!isShort || (property !== 'affiliation' && LONG_SENTENCE.test(named.text))) return [];
        return property === 'affiliation' && named === cell && !href
          ? this.#post(subject, property, text)
          : [this.graph.agent('organization', named, '')];
      }
      case 'place':
        return isShort && cell.shape === 'text' && !NO_PLACE.test(text) ? [this.#place(cell)] : [];
      case 'venue':
        return some(venueIn(cell), (name) => this.graph.mention('venue', name, `${name} venue`));
      case 'date':
        return this.#dates(subject, property, cell);
      case 'list':
        return listIn(cell).map((entry) => literal(entry));
      case 'lines':
        return some(text, literal);
      case 'duration':
        return some(durationIn(text), (duration) => literal(duration, xsd('duration')));
      case 'link':
        return some(
          resolve(
            href ??
              cell.parts?.[0]?.href ??
              (cell.shape === 'url' ? text.replace(/^www/, 'https://www') : undefined),
            this.#base,
          ),
          iri,
        );
      case 'identifier':
        return some(doiIn(text, href), doiIriOf).concat(
          some(/orcid\.org\/[\dX-]{19}/.exec(href ?? text)?.[0], (orcid) => iri(`https://${orcid}`)),
        );
      case 'email':
        return some(emailIn(text, href ?? cell.parts?.[0]?.href), (address) =>
          property === 'email'
            ? literal(address)
            : this.#part(subject, 'ContactPoint', { email: literal(address) }),
        );
      case 'phone':
        return some(phoneIn(text, href), literal);
      case 'isbn':
        return some(isbnIn(text), literal);
      case 'price':
        return this.#offers(subject, text);
      case 'number':
        return some(/\d+/.exec(text)?.[0], (digits) => literal(String(Number(digits)), xsd('integer')));
      case 'description':
        return some(text.endsWith('…') ? /^.*[.!?。](?= |$)/.exec(text)?.[0] : text, literal);
      case 'role':
        return isShort ? this.#post(subject, property, text) : [];
      case 'text':
        return isShort
          ? [
              literal(
                property === 'address'
                  ? cells.map((each) => each.text).join(', ')
                  : text.replace(/(?<=^\p{L}{5,})\.$/u, ''),
              ),
            ]
          : [];
    }
  }

  /** "Professor, University of Ely" gives the other of job title and affiliation too, unless a field does. */
  #post({ term, found: { plan } }: Subject, property: string, text: string): Term[] {
    const { role, employer, school } = postIn(text, property === 'jobTitle' ? 'role' : 'employer');
    const organization = (name: string): Iri => this.graph.agent('organization', { text: name }, '');
    if (school) this.graph.say(term, 'alumniOf', organization(school));
    if (property === 'jobTitle') {
      if (employer && !plan.given.has('affiliation')) {
        this.graph.say(term, 'affiliation', organization(employer));
      }
      return role ? [literal(role)] : [];
    }
    if (role && !plan.given.has('jobTitle')) this.graph.say(term, 'jobTitle', literal(role));
    return employer ? [organization(employer)] : [];
  }

  /** "Town Hall, High Street, Ely" has a name and an address. */
  #place({ text, href, parts }: PlacedCell): Iri {
    const [name, ...address] = text.split(', ');
    const hasAddress = address.length > 1 && hasWord('place', name!) && !/^\d/.test(name!);
    const place = this.graph.agent(
      'place',
      { text: hasAddress ? name! : text, href: href ?? parts?.[0]?.href },
      '',
    );
    if (hasAddress) this.graph.say(place, 'address', literal(address.join(', ')));
    return place;
  }

  /** "Manager: Ann Weaver" also gives her a job title and an employer. */
  #person(
    { term, found, isTurned }: Subject,
    property: string,
    { text, href, employer }: Named,
    { label }: PlacedCell,
  ): Iri {
    const agent = this.graph.agent(
      'person',
      { text: isTurned ? givenNameFirst(text) : text, href },
      found.name,
    );
    if (employer) {
      this.graph.say(agent, 'affiliation', this.graph.agent('organization', { text: employer }, ''));
    }
    if (label !== undefined && meaningsOf(label).includes('leader') && property === 'employee') {
      this.graph.say(agent, 'jobTitle', literal(label));
      this.graph.say(agent, 'worksFor', term);
    }
    return agent;
  }

  dateOf({ text, shape }: PlacedCell, { fields }: Found): ReturnType<typeof dateIn> {
    const { url, outline } = this.source;
    const around = [
      fields.get(HEADING_DATE)?.[0]?.text,
      outline.names[0]?.text,
      new URL(url).pathname,
      outline.title,
    ];
    const year = around.map((each) => YEAR.exec(each ?? '')?.[0]).find(Boolean);
    const context: DateContext = { ...conventionsOf(outline.locale), year: year ? Number(year) : undefined };
    if (shape !== 'time') return dateIn(text, context, this.survey.days);
    const start = fields.has(HEADING_DATE) ? undefined : soleDayIn(outline.lines, context);
    return start ? { start } : undefined;
  }

  #dates({ term, found }: Subject, property: string, cell: PlacedCell): Term[] {
    const date = this.dateOf(cell, found);
    if (!date) return [];
    if (property !== 'startDate' && property !== 'foundingDate') {
      return [dateLiteral(date.start.slice(0, DAY_LENGTH))];
    }
    const time = date.start.length === DAY_LENGTH && !date.end ? timeIn(found.fields) : undefined;
    const end = date.end ?? (time?.end && time.end > time.start ? `${date.start}T${time.end}` : undefined);
    if (end) {
      this.graph.say(term, property === 'startDate' ? 'endDate' : 'dissolutionDate', dateLiteral(end));
    }
    return [dateLiteral(time ? `${date.start}T${time.start}` : date.start)];
  }

  #offers(subject: Subject, text: string): Term[] {
    const {
      kind,
      literal: price,
      currency,
    } = readValue(priceIn(text) ?? text, this.source.outline.locale ?? 'en');
    if (kind !== 'price' && kind !== 'number') return [];
    return [this.#part(subject, 'Offer', { price, ...(currency && { priceCurrency: literal(currency) }) })];
  }

  /** A node that is named after the thing that holds it. */
  #part({ term }: Subject, type: string, values: Readonly<Record<string, Term>>): Iri {
    const part = iri(`${term.slice(1, -1)}/${type.toLowerCase()}`);
    this.graph.triples.push([part, TYPE, this.graph.terms.common('class', type)]);
    for (const [property, value] of Object.entries(values)) this.graph.say(part, property, value);
    return part;
  }

  authorList(work: Iri, authors: readonly Term[]): void {
    if (authors.length < 2) return;
    const nodeAt = (index: number): Iri =>
      index < authors.length ? iri(`${work.slice(1, -1)}/authors/${index + 1}`) : rdf('nil');
    this.graph.triples.push([work, ol('authorList'), nodeAt(0)]);
    for (const [index, author] of authors.entries()) {
      this.graph.triples.push(
        [nodeAt(index), rdf('first'), author],
        [nodeAt(index), rdf('rest'), nodeAt(index + 1)],
      );
    }
  }

  /** Under a property of the site's own, named by the label. */
  ownValues({ term, found }: Subject, { label }: UnderstoodField, cells: readonly PlacedCell[]): Term[] {
    const texts = cells.flatMap((cell) => {
      const entries = listIn(cell);
      const isList =
        entries.length > 1 &&
        cell.shape !== 'date' &&
        !/[.[\]<>|]$|\d,\d/.test(cell.text) &&
        entries.every((entry) => entry.split(' ').length <= MOST_LISTED_WORDS);
      return isList ? entries : cell.text;
    });
    const values = texts
      .filter((text) => text !== '' && !text.endsWith('…'))
      .map((text) => readValue(text, this.source.outline.locale))
      .map((reading, index) => (reading.unit ? literal(texts[index]!) : reading.literal));
    if (values.length === 0) return [];
    const property = this.graph.terms.mint('attribute', label!);
    this.graph.triples.push(
      [property, schema('domainIncludes'), this.graph.classOf(found.plan.group.kind!)],
      [property, rdfs('range'), rdfs('Literal')],
    );
    for (const value of values) this.graph.triples.push([term, property, value]);
    return values;
  }
}
