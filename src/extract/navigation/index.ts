/** The `navigation` extractor: a site's menus, lists and links as a hierarchy, and that as a skeleton ontology. */

import type { Triple } from '../../rdf/term.js';
import { iri } from '../../rdf/term.js';
import { dcterms, owl, rdf } from '../../rdf/vocabulary.js';
import type { Content } from '../content/index.js';
import { contentExtractor } from '../content/index.js';
import type { Extractor, PageResult, PageSummary } from '../extractor.js';
import type { Page } from '../page.js';
import type { ThingsFindings } from '../things/index.js';
import { THINGS, understoodOn, understoodOnSite } from '../understood.js';
import { hierarchyOf } from './hierarchy.js';
import { PageReader } from './page-reader.js';
import { References, referencesOf } from './references.js';
import type { SiteGraph } from './site-graph.js';
import { siteGraph } from './site-graph.js';
import type { NavigationSummary } from './summary.js';

export type { NavigationSummary };

/** A page with more is an index, whose links say nothing of its subject. */
const MAX_REFERENCES = 200;
const REFERENCES = dcterms('references');
const NO_SITE: SiteGraph = { triples: [], byPage: new Map() };

export const navigationExtractor: Extractor<never, NavigationSummary> = {
  name: 'navigation',
  version: 8,
  ignoresOntology: true,
  needs: [contentExtractor.name, THINGS],
  describesPagesInSitePass: true,

  page(page, context) {
    if (page.kind !== 'html') return { triples: [] };
    const content = context.findingsOf(contentExtractor);
    return content ? navigationOf(page, content, understoodOn(context)) : { keep: true, diagnostics: [] };
  },

  site(summaries, context) {
    const { origin, describePage, isAlone } = context;
    const things = understoodOnSite(context);
    if (!things) return { keep: true, diagnostics: [] };
    const isOfThing = (url: string): boolean => things.get(url)?.isAboutAThing ?? false;
    const { triples, byPage } = isAlone
      ? NO_SITE
      : siteGraph(hierarchyOf(summaries, origin), origin, isOfThing);
    const unread = new Map(byPage);
    for (const { url, summary } of summaries) {
      const references = referenceFacts(url, referencesOf(summary, things.get(url)));
      describePage(url, { triples: [...references, ...(byPage.get(url)?.triples ?? [])] });
      unread.delete(url);
    }
    // The folder above all pages need not be a page of the index.
    return { triples: [...triples, ...[...unread.values()].flatMap((facts) => facts.triples)] };
  },
};

/** The page pass gives only a summary. */
export function navigationOf(
  page: Page,
  content: Content,
  things?: ThingsFindings,
): PageResult<never, NavigationSummary> & { summary: NavigationSummary } {
  const links = new References(things);
  const summary = new PageReader(page, content, links).summary();
  const { size } = referencesOf(links.summary());
  if (size <= MAX_REFERENCES) return { triples: [], summary: { ...summary, ...links.summary() } };
  const message = `The page links to ${size} others, so it counts as an index, and its links give no facts of their own.`;
  return { triples: [], summary, diagnostics: [{ severity: 'info', code: 'index-page', message }] };
}

function referenceFacts(url: string, references: ReadonlySet<string>): Triple[] {
  const triples = Array.from(references, (target): Triple => [iri(url), REFERENCES, iri(target)]);
  return triples.length > 0 ? [...triples, [REFERENCES, rdf('type'), owl('ObjectProperty')]] : [];
}

/** The address of each page's parent, by the page's own. */
export function parentsOf(
  summaries: Iterable<PageSummary<NavigationSummary>>,
  origin: string,
): Map<string, string> {
  return new Map(
    Array.from(hierarchyOf(summaries, origin).places, ([page, { parent }]) => [page.url, parent.url]),
  );
}
