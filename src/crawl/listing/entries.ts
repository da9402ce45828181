/** Collects an index file's entries as clean URLs, with a diagnostic for each that is left out. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import { Problem } from '../../problems/problem.js';
import type { ListedUrl } from '../../store/pages.js';

/** The limit of the sitemap protocol. It also keeps a URL within PostgreSQL's limit for a key. */
const MAX_URL_LENGTH = 2048;
const MAX_DIAGNOSTICS = 20;
const QUOTED_LENGTH = 100;

/** The form in which a page is known: absolute, http or https, with no fragment and no credentials. */
export function pageUrlOf(written: string, base?: string): string | undefined {
  const url = URL.parse(written, base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  const address = url.href.replace(/#.*/, '');
  return address.length <= MAX_URL_LENGTH ? address : undefined;
}

export function quoted(text: string): string {
  return JSON.stringify(text.trim().slice(0, QUOTED_LENGTH));
}

export function tooManyUrls(limit: number): Problem {
  return new Problem('over-limit', `The index lists more than ${limit} URLs (maxProviderUrls).`);
}

export interface Findings {
  readonly pages: readonly ListedUrl[];
  /** Further index files, as a sitemap index names them. */
  readonly parts: readonly ListedUrl[];
  /** The next page of a feed. */
  readonly next?: string;
  readonly diagnostics: readonly Diagnostic[];
  /** Why entries may be missing. Those that are there hold. */
  readonly damage: string | undefined;
}

export class Entries {
  readonly #found = { pages: new Map<string, ListedUrl>(), parts: new Map<string, ListedUrl>() };
  readonly #diagnostics: Diagnostic[] = [];
  #skipped = 0;
  #damage: string | undefined;
  #next: string | undefined;

  constructor(
    readonly indexUrl: string,
    private readonly maxUrls: number,
  ) {}

  add(
    kind: 'pages' | 'parts',
    written: string,
    { line, lastmod, base = this.indexUrl }: { line?: number; lastmod?: string; base?: string },
  ): void {
    const url = written === '' ? undefined : pageUrlOf(written, base);
    if (url) this.#found[kind].set(url, { url, lastmod });
    else this.skip(written, line);
    if (this.#found[kind].size > this.maxUrls) throw tooManyUrls(this.maxUrls);
  }

  noteNext(written: string, base: string): void {
    this.#next ??= pageUrlOf(written, base);
    if (!this.#next) this.noteDamage(written);
  }

  refusal(reason: string): Problem {
    const remedy =
      "Give a list of URLs, a table, a sitemap, a feed or a catalogue, or ask for discovery from a site's address.";
    return new Problem('invalid', `${this.indexUrl} is not an index: ${reason}. ${remedy}`);
  }

  skip(written: string, line?: number, severity: Diagnostic['severity'] = 'warning'): void {
    if (++this.#skipped > MAX_DIAGNOSTICS) return;
    const what = written === '' ? 'An entry with no URL' : quoted(written);
    const rule = `An entry is an http or https URL, or a path such as /about, of up to ${MAX_URL_LENGTH} characters, with no password.`;
    const message = `${what} in ${this.indexUrl} was left out. ${rule}`;
    this.#diagnostics.push({ severity, code: 'index-entry-skipped', message, ...(line && { line }) });
  }

  /** Notes text that tells of a program that failed while it wrote the file. */
  noteDamage(text: string): void {
    this.#damage ??= `${this.indexUrl} may be incomplete, since it holds ${quoted(text)}.`;
  }

  finish(): Findings {
    const { pages, parts } = this.#found;
    const diagnostics = [...this.#diagnostics];
    if (pages.size + parts.size === 0 && diagnostics[0]) {
      throw new Problem('invalid', `The index holds no URL. ${diagnostics[0].message}`);
    }
    if (this.#skipped > MAX_DIAGNOSTICS) {
      const message = `In all, ${this.#skipped} entries of ${this.indexUrl} were left out.`;
      diagnostics.push({ severity: 'warning', code: 'index-entry-skipped', message });
    }
    return {
      pages: [...pages.values()],
      parts: [...parts.values()],
      next: this.#next,
      diagnostics,
      damage: this.#damage,
    };
  }
}
