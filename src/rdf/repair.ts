/** Mends or rejects terms from the wild, so that a strict parser accepts whatever is stored. */

import type { Diagnostic } from '../problems/diagnostic.js';
import { repairIri } from './repair-iri.js';
import type { Iri, Literal, Resource, Term, Triple } from './term.js';
import { datatypeOf, iri, isIri, isLiteral, languageOf, languageText, literal, valueOf } from './term.js';
import { rdf, respellSchemaOrg } from './vocabulary.js';

/** The grammar of RFC 5646, without its irregular tags. */
const LANGUAGE_TAG =
  /^(?:(?:[a-z]{2,3}(?:-[a-z]{3}){0,3}|[a-z]{4,8})(?:-[a-z]{4})?(?:-(?:[a-z]{2}|\d{3}))?(?:-(?:[a-z\d]{5,8}|\d[a-z\d]{3}))*(?:-[a-wyz\d](?:-[a-z\d]{2,8})+)*(?:-x(?:-[a-z\d]{1,8})+)?|x(?:-[a-z\d]{1,8})+)$/;

/** These datatypes come with a language tag, and cannot be named without one. */
const TAGGED_DATATYPES = new Set([rdf('langString'), rdf('dirLangString')]);

/** What XML 1.0 forbids (section 2.2). A stored text with one would spoil every answer in XML that holds it. */
const NOT_XML = /[^\t\n\r\u0020-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const MAX_QUOTED_LENGTH = 120;

export interface Repaired {
  readonly triples: Triple[];
  /** One for each distinct term that was mended or rejected. */
  readonly diagnostics: Diagnostic[];
}

/** Also respells schema.org. A triple with a term that is beyond repair is left out. */
export function repairTriples(triples: Iterable<Triple>): Repaired {
  const mender = new TermMender();
  const repaired: Triple[] = [];
  for (const triple of triples) {
    const subject = mender.mend(triple[0]);
    const predicate = mender.mend(triple[1]);
    const object = mender.mend(triple[2]);
    if (!subject || !predicate || !object) continue;
    if (isLiteral(subject) || !isIri(predicate)) {
      mender.warn('triple-rejected', `${quote(triple.join(' '))} was left out: it is no RDF triple.`);
    } else {
      repaired.push([subject as Resource, predicate, object]);
    }
  }
  return { triples: repaired, diagnostics: mender.diagnostics };
}

class TermMender {
  readonly diagnostics: Diagnostic[] = [];
  readonly #iris = new Map<Iri, Iri | undefined>();
  readonly #languages = new Map<string, string | undefined>();

  mend(term: Term): Term | undefined {
    if (term[0] === '<' && term.endsWith('>')) return this.#iri(term as Iri);
    if (term.startsWith('_:')) return term;
    const mended = isLiteral(term) && term.lastIndexOf('"') > 0 ? this.#literal(term) : undefined;
    if (!mended) this.warn('term-rejected', `Facts with ${quote(term)} were left out: it is no RDF term.`);
    return mended;
  }

  warn(code: string, message: string): void {
    this.diagnostics.push({ severity: 'warning', code, message });
  }

  #iri(term: Iri): Iri | undefined {
    if (this.#iris.has(term)) return this.#iris.get(term);
    const written = valueOf(term);
    const address = repairIri(written);
    if (address === undefined) {
      this.warn('iri-rejected', `Facts with ${quote(written)} were left out: it is no absolute IRI.`);
    } else if (address !== written) {
      this.warn('iri-repaired', `${quote(written)} is no valid IRI, and was stored as ${quote(address)}.`);
    }
    const mended = address === undefined ? undefined : iri(respellSchemaOrg(address));
    this.#iris.set(term, mended);
    return mended;
  }

  #literal(term: Literal): Literal | undefined {
    const language = languageOf(term);
    const text = this.#text(valueOf(term));
    if (language !== undefined) return languageText(text, this.#language(language));
    if (!isIri(datatypeOf(term))) return undefined;
    const datatype = this.#iri(datatypeOf(term));
    if (!datatype || !TAGGED_DATATYPES.has(datatype)) return datatype && literal(text, datatype);
    this.warn('language-dropped', `${quote(term)} lacks a language tag, and was stored as plain text.`);
    return literal(text);
  }

  #text(written: string): string {
    const text = withoutControls(written);
    if (text !== written) {
      this.warn('text-repaired', `The control characters in ${quote(written)} were replaced.`);
    }
    return text;
  }

  #language(written: string): string | undefined {
    if (this.#languages.has(written)) return this.#languages.get(written);
    const tag = written.trim().toLowerCase().replaceAll('_', '-');
    const mended = LANGUAGE_TAG.test(tag) ? tag : undefined;
    if (mended === undefined) {
      this.warn(
        'language-dropped',
        `${quote(written)} is no language tag, so its text was stored without one.`,
      );
    } else if (mended !== written.toLowerCase()) {
      this.warn('language-repaired', `The language tag ${quote(written)} was stored as "${mended}".`);
    }
    this.#languages.set(written, mended);
    return mended;
  }
}

/** A page break or a vertical tab becomes a space, and any other character that XML forbids U+FFFD. */
export function withoutControls(text: string): string {
  return text.replace(NOT_XML, (character) => (/\s/.test(character) ? ' ' : '\uFFFD'));
}

/** A page's own words inside a message, cut short where they are long. */
export function quote(text: string): string {
  const isLong = text.length > MAX_QUOTED_LENGTH;
  return JSON.stringify(isLong ? `${text.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…` : text);
}
