/** Reads what one graph shows of the identity of each thing in it. */

import { hash } from 'node:crypto';
import { getOrInsert } from '../../collections/get-or-insert.js';
import { likenessToPerson, TELLING_TITLE } from '../../language/people/index.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { isIri, isLiteral, localNameOf, valueOf } from '../../rdf/term.js';
import { owl } from '../../rdf/vocabulary.js';
import type { GraphInfo } from '../../store/graph-info.js';
import { hashText } from '../../text/hashing.js';
import { anchorEvidenceOf, formerSighting } from './anchors.js';
import { initialsOfJournal } from './journal-names.js';
import type { Address } from './keys.js';
import { addressOf, emailKey, gtinKey, isbnKey, phoneMark, registeredKey, streetMark } from './keys.js';
import type { Kinds, Parents } from './kinds.js';
import { NO_THING, parentsIn, saysNothing } from './kinds.js';
import { RANKS, textOf } from './marks.js';
import {
  fold,
  foldOrganization,
  foldPerson,
  foldProduct,
  hasOnlyInitials,
  MAX_NAME_LENGTH,
  mayBeOnePerson,
  stemsOf,
} from './names.js';
import type { Node, Nodes, Role } from './nodes.js';
import { namesOf, nodesIn, textsOf } from './nodes.js';

/** An IRI, and the text of its marks. */
export type Sighting = readonly [iri: Iri, evidence: string];

export type Source = Pick<GraphInfo, 'source' | 'layer' | 'extractor' | 'scope'>;

/** They describe pages, and no things. */
export const PAGE_EXTRACTORS = new Set(['page', 'content', 'topics']);

const SITE_TERM = /^<urn:ontoloom:site:[^/]*\/(\w+)\/(.*)>$/;
const SITE_HOST = /^<urn:ontoloom:site:(?:www\.)?([^/]*)/;
const NAMED_BLANK_NODE = /#\w+-[\da-f]{16}>$/;
const SHORTENED = /\. |\bJ\b/;
const SAME_AS = owl('sameAs');
/** No real thing has more names or keys of one sort. */
const MAX_VALUES = 20;
/** The first few tell as much as all. */
const MAX_AUTHORS = 12;
/** With fewer facts than a class, a name and two more, two namesakes' pages may well say the same. */
const MIN_FACTS_OF_A_COPY = 4;
/** 72 bits. */
const DIGEST_LENGTH = 12;
/** Of the things at the top of a page, a site's owner and an author's box are the last to be its subject. */
const SUBJECT_ORDER = [
  /kind (?:work|event|product|job|term)|kind </,
  /kind place/,
  /kind person/,
  /kind org/,
];

export function isMinted(iri: Iri, { extractor, source }: Source): boolean {
  if (iri.startsWith('<urn:ontoloom:') || NAMED_BLANK_NODE.test(iri)) return true;
  return extractor === 'wrappers' && iri !== source && iri.includes('#');
}

export function showsThings({ extractor, scope }: Source): boolean {
  return !PAGE_EXTRACTORS.has(extractor) && scope !== 'links';
}

export function sightingsIn(triples: readonly Triple[], source: Source, kinds: Kinds): Sighting[] {
  return showsThings(source) && triples.length > 0 ? new GraphReader(triples, source, kinds).read() : [];
}

/** A thing that is named after its own page too is still found by the IRI that its name alone gives. */
function underPlainName([iri, evidence]: Sighting): Sighting[] {
  const plain = /^(<urn:ontoloom:site:[^/]*\/thing\/[^/]+?)--%2F/.exec(iri)?.[1];
  return plain ? [formerSighting(`${plain}>` as Iri, anchorEvidenceOf([evidence]))] : [];
}

interface AuthorList {
  readonly stems: string[];
  /** The names with only initials that share a stem with another. */
  readonly abridged: string[];
}

class GraphReader {
  readonly #nodes: Nodes;
  readonly #ownClasses: Parents | undefined;
  readonly #page: Address | undefined;
  readonly #isMined: boolean;
  readonly #authors = new Map<Node, AuthorList>();

  constructor(
    private readonly triples: readonly Triple[],
    private readonly source: Source,
    private readonly kinds: Kinds,
  ) {
    this.#nodes = nodesIn(triples);
    this.#isMined = source.layer === 'mined';
    this.#ownClasses = this.#isMined ? parentsIn(triples) : undefined;
    this.#page = addressOf(valueOf(source.source));
  }

  read(): Sighting[] {
    const things = new Map<Node, string[]>();
    for (const node of this.#nodes.values()) {
      const kind = this.#kindOf(node);
      if (kind) things.set(node, kind);
    }
    const subject = this.#mainSubjectAmong(things);
    const sightings: Sighting[] = [];
    for (const [node, kind] of things) {
      const marks = this.#marksOf(node, kind, node === subject);
      if (marks.length > 0) sightings.push([node.iri as Iri, textOf([...kind, ...marks])]);
    }
    return this.#isMined
      ? [...sightings, ...this.#shortForms(), ...sightings.flatMap(underPlainName)]
      : sightings;
  }

  /** Nothing for what is no thing of its own; no marks for a thing of unknown kind. */
  #kindOf(node: Node): string[] | undefined {
    const { iri } = node;
    if (!isIri(iri) || !this.kinds.mayMerge(iri)) return undefined;
    if ((SITE_TERM.exec(iri)?.[1] ?? 'thing') !== 'thing') return undefined;
    const types = (node.values.type ?? []).filter((type): type is Iri => isIri(type) && !saysNothing(type));
    const marks = types.flatMap((type) => this.kinds.marksOf(type, this.#ownClasses));
    // A line in a list of publications may as well be a book.
    if (this.#isMined && marks.includes('form paper')) marks.push('form book');
    // The journal "Bioinformatics" is not the course.
    if (this.#isMined && node.hasParts && marks.join() === 'kind work') {
      marks.push('form book', 'form series');
    }
    if (marks.some((mark) => mark !== NO_THING)) return marks.filter((mark) => mark !== NO_THING);
    if (marks.length > 0 || (iri === this.source.source && types.length === 0)) return undefined;
    if (types.length > 0 && !this.#isMined) return types.map((type) => `kind ${type}`);
    const isAuthor = node.works && namesOf(node).some((name) => likenessToPerson(name) !== 'unlikely');
    return isAuthor ? ['kind person'] : [];
  }

  #mainSubjectAmong(things: ReadonlyMap<Node, readonly string[]>): Node | undefined {
    if (this.#isMined || this.source.scope !== 'page' || this.source.extractor === 'wrappers') {
      return undefined;
    }
    const tops = [...things].filter(([node]) => node.isSubject || !node.isNested);
    const named = tops.filter(
      ([node, kind]) => kind[0] && (node.isSubject || node.iri === this.source.source),
    );
    if (named.length === 1) return named[0]![0];
    for (const pattern of SUBJECT_ORDER) {
      const fitting = tops.filter(([, kind]) => pattern.test(kind.join()));
      if (fitting.length > 0) return fitting.length === 1 ? fitting[0]![0] : undefined;
    }
    return undefined;
  }

  #marksOf(node: Node, kind: readonly string[], isSubject: boolean): string[] {
    const is = (name: string): boolean => kind.includes(`kind ${name}`);
    const names = this.#nameMarks(node, is, kind.length === 0);
    if (kind.includes('form series')) names.push(...this.#journalMarks(node));
    const keys = this.#keyMarks(node, is);
    const places = this.#pageMarks(node, is, isSubject);
    if (names.length + keys.length === 0 && (kind.length === 0 || places.length === 0)) return [];
    const rank = this.#rankOf(node.iri as Iri, isSubject || places.includes(`home ${this.#page?.page}`));
    return [`rank ${rank}`, ...names, ...keys, ...places, ...this.#traitMarks(node, is)];
  }

  #rankOf(iri: Iri, isSubject: boolean): number {
    if (this.#isMined) return RANKS.mined;
    if (this.kinds.isInOntology(iri)) return RANKS.chosen;
    if (iri === this.source.source) return RANKS.page;
    const host = SITE_HOST.exec(iri)?.[1] ?? addressOf(valueOf(iri))?.host;
    if (host !== this.#page?.host) return RANKS.foreign;
    if (!isMinted(iri, this.source)) return RANKS.site;
    return isSubject ? RANKS.subject : RANKS.minted;
  }

  #nameMarks(node: Node, is: (kind: string) => boolean, isUnknown: boolean): string[] {
    let folded = fold;
    if (is('person')) folded = foldPerson;
    else if (is('organization')) folded = foldOrganization;
    else if (is('product')) folded = foldProduct;
    const marks: string[] = [];
    const add = (scheme: string, text: string): void => {
      const name = text.length <= MAX_NAME_LENGTH && folded(text);
      if (name) marks.push(`${scheme} ${name}`);
    };
    for (const name of namesOf(node).sort().slice(0, MAX_VALUES)) {
      const [, spelt, acronym] = is('organization') ? (/^(.+) \((\p{Lu}{2,})\)$/u.exec(name) ?? []) : [];
      add('name', spelt ?? name);
      if (acronym) add('alias', acronym);
      if (is('work') && name.indexOf(': ') > 0) add('title', name.slice(0, name.indexOf(': ')));
      if (isUnknown && TELLING_TITLE.test(name)) marks.push(`name ${foldPerson(name)}`);
      if (isUnknown && !name.includes(' ')) {
        marks.push(`spelling ${/^\p{Ll}/u.test(name) ? 'small' : 'capital'}`);
      }
    }
    for (const alias of this.#texts(node, 'alias')) add('alias', alias);
    const isShort = (mark: string): boolean => hasOnlyInitials(mark.slice('name '.length));
    if (this.#isMined && is('person') && marks.length > 0 && marks.every(isShort)) marks.push('yields yes');
    if (!isUnknown || marks.length === 0) return marks;

    // Without a kind, only the IRI that is made of the name stands for whatever has that name.
    if (SITE_TERM.exec(node.iri)?.[2]!.includes('/') ?? true) marks.push('row yes');
    const types = (node.values.type ?? []).filter(isIri).filter((type) => !saysNothing(type));
    if (marks.some((mark) => mark.startsWith('spelling'))) {
      for (const type of types) marks.push(`class ${localNameOf(type).split('_').at(-1)}`);
    }
    return marks;
  }

  #journalMarks(node: Node): string[] {
    const names = namesOf(node).sort().slice(0, MAX_VALUES);
    const marks = names.flatMap((name) => {
      const initials = name.length <= MAX_NAME_LENGTH && initialsOfJournal(fold(name));
      return initials ? `initials ${initials}` : [];
    });
    const isShort = this.#isMined && marks.length > 0 && names.every((name) => SHORTENED.test(name));
    return isShort ? [...marks, 'yields yes'] : marks;
  }

  #keyMarks(node: Node, is: (kind: string) => boolean): string[] {
    const identifierKey = (text: string): string | undefined => {
      const field = /^urn:ontoloom:site:[^/]*\/key\/([^/]+)\/(.+)$/.exec(text);
      if (field) return `field:${field[1]} ${field[2]}`;
      return registeredKey(text) ?? (/^\S{1,200}$/.test(text) ? `id ${text}` : undefined);
    };
    const links = [valueOf(node.iri), ...this.#texts(node, 'url'), ...this.#texts(node, 'sameAs')];
    const keys = [
      ...this.#texts(node, 'identifier', 'value').map(identifierKey),
      ...links.map(registeredKey),
      /^<(?:https?|urn:ontoloom|mailto):/.test(node.iri) ? undefined : identifierKey(valueOf(node.iri)),
      ...this.#texts(node, 'isbn').map(isbnKey),
      ...this.#texts(node, 'gtin').map(gtinKey),
      ...this.#texts(node, 'email').map((text) => emailKey(text, is('person'))),
    ];
    // A person's entry may link to a paper, and a paper's to its author.
    const misfit = is('person') ? /^(?:doi|isbn|ror) / : is('work') ? /^(?:orcid|ror) / : undefined;
    return keys.filter((key): key is string => key !== undefined && !misfit?.test(key));
  }

  /** The pages that are about it, and its other addresses. */
  #pageMarks(node: Node, is: (kind: string) => boolean, isSubject: boolean): string[] {
    const here = this.#page;
    const marks: string[] = [];
    let isElsewhere = false;
    const add = (url: string, scheme: 'home' | 'page' | 'refers' | 'link', isItsIri = false): void => {
      const address = registeredKey(url) ? undefined : addressOf(url);
      if (!address) return;
      const { page, anchor } = address;
      const isHere = page === here?.page;
      isElsewhere ||= !isHere && address.host === here?.host && scheme !== 'link';
      const isAway = address.host !== here?.host && !isItsIri;
      if (scheme === 'link' || isAway || (address.isRoot && scheme !== 'home')) {
        marks.push(`link ${page}${anchor && `#${anchor}`}`);
      } else if (anchor) marks.push(`page ${page}#${anchor}`, `anchor:${page} ${anchor}`);
      // Themes give the page's own address for everything on it.
      else if (scheme === 'home' || !isHere) marks.push(`${scheme} ${page}`);
    };
    for (const value of node.values.home ?? []) {
      const page = NAMED_BLANK_NODE.test(value) ? this.source.source : value;
      add(valueOf(page).replace(/#webpage$/i, ''), 'home');
    }
    const hasHome = marks.length > 0;
    if (!isMinted(node.iri as Iri, this.source)) add(valueOf(node.iri), 'page', true);
    const guessed = is('work') ? 'refers' : 'link';
    for (const url of this.#texts(node, 'url')) add(url, this.#isMined ? guessed : 'page');
    for (const url of this.#texts(node, 'sameAs')) add(url, this.#isMined ? 'link' : 'page');

    const isOwner = is('organization') || is('person');
    if (isSubject && here && !hasHome && !(isOwner && isElsewhere)) {
      marks.push(`home ${here.page}`);
      if (is('organization') || node.triples.length >= MIN_FACTS_OF_A_COPY) marks.push(this.#copyMark(node));
    }
    return marks;
  }

  /** Equal for two pages that say the same of their subjects. */
  #copyMark(subject: Node): string {
    const page = valueOf(this.source.source);
    const reached = new Set([subject]);
    const lines: string[] = [];
    for (const node of reached) {
      for (const [, predicate, object] of node.triples) {
        const inner = isLiteral(object) ? undefined : this.#nodes.get(object);
        if (inner && NAMED_BLANK_NODE.test(object)) reached.add(inner);
        else lines.push(predicate + (object.startsWith(page, 1) ? '' : object));
      }
    }
    return `copy ${hash('sha1', lines.sort().join('\n'), 'base64url').slice(0, DIGEST_LENGTH)}`;
  }

  /** What tells namesakes apart, and what speaks for two that are alike. */
  #traitMarks(node: Node, is: (kind: string) => boolean): string[] {
    const marks: (string | undefined)[] = [];
    const addDates = (scheme: string, role: Role, pattern: RegExp): void => {
      for (const text of this.#texts(node, role)) {
        const date = pattern.exec(text)?.[0];
        if (date) marks.push(`${scheme} ${date}`);
      }
    };
    const addNames = (scheme: string, role: Role): void => {
      for (const name of this.#texts(node, role, 'name').map(fold)) if (name) marks.push(`${scheme} ${name}`);
    };
    if (is('event')) {
      addDates('day', 'start', /^\d{4}-\d\d-\d\d/);
      addDates('season', 'start', /\b\d{4}\b/);
      addNames('venue', 'address');
    }
    if (is('work') || is('job')) addDates('year', 'published', /\b\d{4}\b/);
    if (is('product') || is('job')) addNames('brand', 'brand');
    if (is('work')) {
      for (const author of this.#authorsOf(node)) marks.push(`author ${author.slice(2)}`);
    }
    if (is('place')) marks.push(...this.#texts(node, 'phone').map(phoneMark));
    if (is('place') || is('organization')) {
      marks.push(...this.#texts(node, 'address', 'street').map(streetMark));
    }
    if (is('person')) {
      addDates('born', 'born', /\b\d{4}\b/);
      const own = namesOf(node).flatMap((name) => stemsOf(foldPerson(name)));
      for (const work of node.works?.slice(0, MAX_VALUES) ?? []) {
        const others = this.#authorsOf(work).filter((author) => !own.includes(author));
        for (const other of others) marks.push(`with ${other}`);
        marks.push(...this.#namesakesOn(work, node).map((name) => `beside ${name}`));
        if (others.length === 0) continue;
        for (const title of namesOf(work)) marks.push(`wrote ${hashText(fold(title)).toString(36)}`);
      }
    }
    return marks.filter((mark) => mark !== undefined);
  }

  /** Each as an initial and a family name. */
  #authorsOf(work: Node): string[] {
    return this.#authorListOf(work).stems;
  }

  /** "I. Miller" and "I. J. Miller" are two people where one work has both. */
  #namesakesOn(work: Node, person: Node): string[] {
    const { abridged } = this.#authorListOf(work);
    const own = abridged.length > 1 ? namesOf(person).map(foldPerson) : [];
    if (own.length === 0 || !own.every(hasOnlyInitials)) return [];
    return abridged.filter((name) => !own.includes(name) && mayBeOnePerson(name, own[0]!));
  }

  #authorListOf(work: Node): AuthorList {
    return getOrInsert(this.#authors, work, () => {
      const namesIn = (value: Term): string[] => {
        const node = this.#nodes.get(value);
        return node ? namesOf(node) : isLiteral(value) ? [valueOf(value)] : [];
      };
      const names = (work.values.author ?? [])
        .flatMap(namesIn)
        .filter((name) => name.length <= MAX_NAME_LENGTH)
        .map(foldPerson);
      const stems = names.flatMap((name) => stemsOf(name).slice(-1)).sort();
      const repeated = new Set(stems.filter((stem, place) => stem === stems[place + 1]));
      const abridged = names.filter((name) => hasOnlyInitials(name) && repeated.has(stemsOf(name).at(-1)!));
      return { stems: stems.slice(0, MAX_AUTHORS), abridged: abridged.sort().slice(0, MAX_AUTHORS) };
    });
  }

  /** An extractor's own word that one of its things is a short form of another. */
  #shortForms(): Sighting[] {
    return this.triples.flatMap(([short, predicate, full]): Sighting[] => {
      if (predicate !== SAME_AS || !SITE_TERM.test(short) || !SITE_TERM.test(full)) return [];
      const marks = [`rank ${RANKS.mined}`, `short ${full}`];
      return [
        [short as Iri, textOf([...marks, 'yields yes'])],
        [full as Iri, textOf(marks)],
      ];
    });
  }

  #texts(node: Node, role: Role, inner?: Role): string[] {
    return node.values[role] ? textsOf(this.#nodes, node, role, inner).sort().slice(0, MAX_VALUES) : [];
  }
}
