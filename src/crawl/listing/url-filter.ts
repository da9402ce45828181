/** A provider's include and exclude patterns. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import type { PageRow } from '../../store/pages.js';
import type { Provider } from '../../store/providers.js';
import { urlMatcher } from '../../text/url-pattern.js';
import { pageUrlOf, quoted } from './entries.js';

interface Rule {
  readonly pattern: string;
  readonly fits: (url: URL) => boolean;
}

/** No pattern applies to this page, since without it there would be no links to follow. */
export function isStartOfDiscovery(
  { discover, index }: Provider,
  page: Pick<PageRow, 'url' | 'listedBy'>,
): boolean {
  return discover && page.listedBy === null && page.url === pageUrlOf(index);
}

export class UrlFilter {
  readonly #include: readonly Rule[];
  readonly #exclude: readonly Rule[];
  readonly #unused: Set<Rule>;

  constructor({ include, exclude }: Pick<Provider, 'include' | 'exclude'>) {
    const ruleOf = (pattern: string): Rule => ({ pattern, fits: urlMatcher(pattern) });
    this.#include = include.map(ruleOf);
    this.#exclude = exclude.map(ruleOf);
    this.#unused = new Set([...this.#include, ...this.#exclude]);
  }

  get isEmpty(): boolean {
    return this.#include.length + this.#exclude.length === 0;
  }

  /** For a listed page. */
  admits(url: string): boolean {
    const isExcluded = this.excludes(url);
    return (this.#include.length === 0 || this.#anyFits(this.#include, url)) && !isExcluded;
  }

  /** For what an admitted page links or redirects to, which need not be included itself. */
  excludes(url: string): boolean {
    return this.#anyFits(this.#exclude, url);
  }

  /** On the patterns that fitted none of the URLs so far, since a slip in one would else go unseen. */
  diagnostics(): Diagnostic[] {
    return Array.from(this.#unused, noteOnUnused);
  }

  /** Takes back what an earlier step said of the patterns that have fitted a URL here. */
  withoutRefuted(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const used = this.#exclude.filter((rule) => !this.#unused.has(rule));
    const refuted = new Set(used.map((rule) => noteOnUnused(rule).message));
    return diagnostics.filter(({ message }) => !refuted.has(message));
  }

  #anyFits(rules: readonly Rule[], address: string): boolean {
    if (rules.length === 0) return false;
    const url = new URL(address);
    const fitting = rules.filter(({ fits }) => fits(url));
    for (const rule of fitting) this.#unused.delete(rule);
    return fitting.length > 0;
  }
}

function noteOnUnused({ pattern }: Rule): Diagnostic {
  return {
    severity: 'info',
    code: 'pattern-unused',
    message: `The pattern ${quoted(pattern)} fits no listed URL. A pattern must fit to the end, so write /folder/* for a folder.`,
  };
}
