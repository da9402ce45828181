/** What names and describes a stored graph, apart from its triples. */

import type { Iri } from '../rdf/term.js';

export interface GraphKey {
  readonly providerId: string;
  /** `page` for the page pass, `site` for the site pass, `links` for links to other graphs' entities. */
  readonly scope: 'page' | 'site' | 'links';
  /** The page as its index lists it, or the site's origin. */
  readonly url: string;
  readonly extractor: string;
}

/** A page or a site. */
export type GraphPlace = Omit<GraphKey, 'extractor'>;

export interface GraphInfo extends GraphKey {
  readonly graph: Iri;
  /** What the facts were derived from: the page after redirects, or the site. */
  readonly source: Iri;
  readonly layer: 'stated' | 'mined';
  /** When its facts last changed. */
  readonly changedAt: string;
}
