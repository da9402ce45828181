/** What the search indexes are told of a page. */

/** A page as its index lists it, or a site by its origin. */
export interface Place {
  readonly providerId: string;
  readonly url: string;
}

export interface PageText {
  /** The page's address after redirects, without angle brackets. */
  readonly iri: string;
  readonly title: string;
  readonly text: string;
  /** By extractor, as JSON. */
  readonly views: Readonly<Record<string, string>>;
}
