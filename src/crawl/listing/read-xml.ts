/** Reads sitemaps, sitemap indexes, RSS and Atom. */

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Parser } from 'htmlparser2';
import { Problem } from '../../problem.js';
import type { Entries } from './entries.js';

interface Format {
  readonly kind: 'pages' | 'parts';
  readonly entry: string;
  /** The entry's children that may give its address and its date, the best first. */
  readonly addresses: readonly string[];
  readonly dates: readonly string[];
}

/** A feed's `pubDate` and `published` say nothing of later edits, so they are not read. */
const RSS: Format = { kind: 'pages', entry: 'item', addresses: ['link', 'guid'], dates: [] };
const FORMATS_BY_ROOT = new Map<string, Format>([
  ['urlset', { kind: 'pages', entry: 'url', addresses: ['loc'], dates: ['lastmod'] }],
  ['sitemapindex', { kind: 'parts', entry: 'sitemap', addresses: ['loc'], dates: [] }],
  ['feed', { kind: 'pages', entry: 'entry', addresses: ['link'], dates: ['updated'] }],
  ['rss', RSS],
  ['rdf', RSS],
]);

/** The parser's cost grows with the square of the depth. No feed nests its text anywhere near this deep. */
const MAX_DEPTH = 200;
const CHUNK_LENGTH = 256 * 1024;

export async function readXml(text: string, entries: Entries): Promise<void> {
  const handler = new IndexHandler(entries);
  const parser = new Parser(handler, { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true });
  for (let start = 0; start < text.length; start += CHUNK_LENGTH) {
    parser.write(text.slice(start, start + CHUNK_LENGTH));
    await yieldToOthers();
  }
  // At its end the parser would close what is open, and so hide that the file was cut off.
  if (!handler.isWhole) {
    throw new Problem('invalid', `${entries.indexUrl} is cut off: its XML ends before its last closing tag.`);
  }
}

class IndexHandler {
  #format: Format | undefined;
  /** That of the root element, which tells `sm:loc` from `image:loc`. */
  #prefix = '';
  #depth = 0;
  #entry: { depth: number; fields: Map<string, string> } | undefined;
  #field: { name: string; text: string } | undefined;

  constructor(private readonly entries: Entries) {}

  get isWhole(): boolean {
    return this.#format !== undefined && this.#depth === 0;
  }

  onopentag(tag: string, attributes: Record<string, string>): void {
    if (++this.#depth > MAX_DEPTH) throw this.entries.refusal(`it nests over ${MAX_DEPTH} deep`);
    const name = tag.startsWith(this.#prefix) ? tag.slice(this.#prefix.length) : tag;
    if (this.#depth === 1) {
      this.#openRoot(tag);
    } else if (name === this.#format?.entry && (!this.#entry || this.#depth === this.#entry.depth + 1)) {
      this.#closeEntry();
      this.#entry = { depth: this.#depth, fields: new Map() };
    } else if (this.#depth - 1 === this.#entry?.depth) {
      const { href = '', rel = 'alternate', ispermalink } = attributes;
      if (rel === 'alternate' && ispermalink !== 'false') this.#field = { name, text: href };
    }
  }

  ontext(text: string): void {
    if (this.#field) this.#field.text += text;
  }

  onclosetag(): void {
    if (this.#field && this.#entry) {
      const { name, text } = this.#field;
      if (!this.#entry.fields.get(name)) this.#entry.fields.set(name, text.trim());
    }
    this.#field = undefined;
    if (this.#depth-- === this.#entry?.depth) this.#closeEntry();
  }

  #openRoot(tag: string): void {
    this.#prefix = tag.slice(0, tag.indexOf(':') + 1);
    const format = FORMATS_BY_ROOT.get(tag.slice(this.#prefix.length));
    if (!format && !this.#format) {
      const isHtml = /^(?:html|head|body|title|meta|script|h1|p|div|pre|br|b|center|a|ul)$/.test(tag);
      throw this.entries.refusal(
        isHtml ? 'it is an HTML page' : `it is XML with the root <${tag.slice(0, 50)}>`,
      );
    }
    this.#format = format ?? this.#format;
  }

  #closeEntry(): void {
    if (!this.#entry || !this.#format) return;
    const { fields } = this.#entry;
    const first = (names: readonly string[]): string | undefined =>
      names.map((name) => fields.get(name)).find(Boolean);
    const { kind, addresses, dates } = this.#format;
    this.entries.add(kind, first(addresses) ?? '', { lastmod: first(dates) });
    this.#entry = undefined;
  }
}
