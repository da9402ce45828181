/** Reads sitemaps, sitemap indexes, RSS and Atom. */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { decodeHTMLStrict } from 'entities';
import { Parser } from 'htmlparser2';
import { Problem } from '../../problems/problem.js';
import type { Entries } from './entries.js';

interface Format {
  readonly kind: 'pages' | 'parts';
  readonly isFeed?: true;
  readonly entry: string;
  /** The entry's children that may give its address and its date, the best first. */
  readonly addresses: readonly string[];
  readonly dates: readonly string[];
}

/** A feed's `pubDate` and `published` say nothing of later edits, so they are not read. */
const RSS: Format = { kind: 'pages', isFeed: true, entry: 'item', addresses: ['link', 'guid'], dates: [] };
const FORMATS_BY_ROOT = new Map<string, Format>([
  ['urlset', { kind: 'pages', entry: 'url', addresses: ['loc'], dates: ['lastmod'] }],
  ['sitemapindex', { kind: 'parts', entry: 'sitemap', addresses: ['loc'], dates: [] }],
  ['feed', { kind: 'pages', isFeed: true, entry: 'entry', addresses: ['link'], dates: ['updated'] }],
  ['rss', RSS],
  ['rdf', RSS],
]);

/** RFC 4287, 4.2.7.2: a link with no relation is an alternate, and a relation may be written as its IRI. */
const ALTERNATE = /^\s*(?:(?:http:\/\/www\.iana\.org\/assignments\/relation\/)?alternate\s*)?$/i;
const NEXT = /^\s*(?:http:\/\/www\.iana\.org\/assignments\/relation\/)?next\s*$/i;

/** The parser's cost grows with the square of the depth. No feed nests its text anywhere near this deep. */
const MAX_DEPTH = 200;
const CHUNK_LENGTH = 256 * 1024;

export async function readXml(text: string, entries: Entries): Promise<{ isFeed: boolean }> {
  const handler = new IndexHandler(entries);
  // The handler decodes entities, since programs made for HTML write its entities into XML too.
  const parser = new Parser(handler, {
    xmlMode: true,
    decodeEntities: false,
    lowerCaseTags: true,
    lowerCaseAttributeNames: true,
  });
  for (let start = 0; start < text.length; start += CHUNK_LENGTH) {
    parser.write(text.slice(start, start + CHUNK_LENGTH));
    await yieldToOthers();
  }
  // At its end the parser would close what is open, and so hide that the file was cut off.
  if (!handler.isWhole) {
    throw new Problem('invalid', `${entries.indexUrl} is cut off: its XML ends before its last closing tag.`);
  }
  return { isFeed: handler.format?.isFeed ?? false };
}

interface Field {
  readonly name: string;
  text: string;
  readonly base: string;
  /** A link to the same entry in another format than HTML, which counts only if there is no other. */
  readonly isSecondBest: boolean;
}

class IndexHandler {
  format: Format | undefined;
  /** That of the root element, which tells `sm:loc` from `image:loc`. */
  #prefix = '';
  /** For each open element, what its links resolve against (`xml:base`). */
  readonly #bases: string[] = [];
  #entry: { depth: number; fields: Map<string, Field> } | undefined;
  #field: Field | undefined;
  #isInCdata = false;

  constructor(private readonly entries: Entries) {}

  get isWhole(): boolean {
    return this.format !== undefined && this.#bases.length === 0;
  }

  onopentag(tag: string, attributes: Record<string, string>): void {
    const { href, rel = '', type = 'html', ispermalink, 'xml:base': ownBase } = attributes;
    const outerBase = this.#bases.at(-1) ?? this.entries.indexUrl;
    const base = (ownBase && URL.parse(decodeHTMLStrict(ownBase), outerBase)?.href) || outerBase;
    const depth = this.#bases.push(base);
    if (depth > MAX_DEPTH) throw this.entries.refusal(`it nests over ${MAX_DEPTH} deep`);
    const name = tag.startsWith(this.#prefix) ? tag.slice(this.#prefix.length) : tag;
    if (depth === 1) {
      this.#openRoot(tag);
    } else if (name === this.format?.entry && (!this.#entry || depth === this.#entry.depth + 1)) {
      this.#closeEntry();
      this.#entry = { depth, fields: new Map() };
    } else if (!this.#entry && this.format?.isFeed && href && NEXT.test(rel) && /(?:^|:)link$/.test(tag)) {
      // RFC 5005. RSS borrows the element, as `atom:link`.
      this.entries.noteNext(decodeHTMLStrict(href).trim(), base);
    } else if (depth - 1 === this.#entry?.depth && ALTERNATE.test(rel) && ispermalink !== 'false') {
      // An empty reference is the base itself.
      const text = href === '' && base !== this.entries.indexUrl ? '#' : (href ?? '');
      this.#field = { name, text, base, isSecondBest: !/html/i.test(type) };
      if (href) this.#closeField();
    }
  }

  oncdatastart(): void {
    this.#isInCdata = true;
  }

  oncdataend(): void {
    this.#isInCdata = false;
  }

  ontext(text: string): void {
    if (this.#field) this.#field.text += this.#isInCdata ? text.replaceAll('&', '&amp;') : text;
    // No format has words between its entries. A program that fails there writes them, and goes on.
    else if (this.#bases.length === 1 && /\p{L}/u.test(text)) this.entries.noteDamage(text);
  }

  onclosetag(): void {
    this.#closeField();
    if (this.#bases.length === this.#entry?.depth) this.#closeEntry();
    this.#bases.pop();
  }

  #openRoot(tag: string): void {
    this.#prefix = tag.slice(0, tag.indexOf(':') + 1);
    const format = FORMATS_BY_ROOT.get(tag.slice(this.#prefix.length));
    if (!format && !this.format) {
      const isHtml = /^(?:html|head|body|title|meta|script|h1|p|div|pre|br|b|center|a|ul)$/.test(tag);
      throw this.entries.refusal(
        isHtml ? 'it is an HTML page' : `it is XML with the root <${tag.slice(0, 50)}>`,
      );
    }
    this.format = format ?? this.format;
  }

  #closeField(): void {
    const field = this.#field;
    this.#field = undefined;
    if (!field?.text.trim() || !this.#entry) return;
    const earlier = this.#entry.fields.get(field.name);
    if (!earlier || (earlier.isSecondBest && !field.isSecondBest)) this.#entry.fields.set(field.name, field);
  }

  #closeEntry(): void {
    if (!this.#entry || !this.format) return;
    const { fields } = this.#entry;
    const { kind, addresses, dates } = this.format;
    const [address, date] = [addresses, dates].map((names) =>
      names.map((name) => fields.get(name)).find(Boolean),
    );
    const written = decodeHTMLStrict(address?.text ?? '').trim();
    this.entries.add(kind, written, { lastmod: date?.text.trim(), base: address?.base });
    this.#entry = undefined;
  }
}
