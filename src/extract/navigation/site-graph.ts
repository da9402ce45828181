/** A site's own graph: each page's parent, the skeleton ontology, and what its links say. */
import { SiteTerms } from '../../rdf/site-terms.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { iri, literal } from '../../rdf/term.js';
import { ol, owl, rdf, schema, xsd } from '../../rdf/vocabulary.js';
import type { Hierarchy } from './hierarchy.js';
import { isUtility, withoutNumber } from './labels.js';
import type { SitePage } from './site-pages.js';
import { Skeleton } from './skeleton.js';

/** The commonest few are the names that people would search for. */
const MAX_ANCHOR_TEXTS = 5;

const PROPERTY_KINDS = new Map([
  [schema('isPartOf'), owl('ObjectProperty')],
  [schema('about'), owl('ObjectProperty')],
  [schema('mainEntityOfPage'), owl('ObjectProperty')],
  [ol('anchorText'), owl('DatatypeProperty')],
  [ol('linkCount'), owl('DatatypeProperty')],
]);

export function siteGraph(hierarchy: Hierarchy, origin: string): Triple[] {
  const terms = new SiteTerms(origin);
  const skeleton = new Skeleton(hierarchy, terms);
  const facts = [
    ...parentFacts(hierarchy),
    ...skeleton.triples,
    ...linksBetween(skeleton.individuals, terms),
    ...anchorFacts(hierarchy),
  ];
  const used = new Set(facts.map(([, property]) => property));
  const declared = [...PROPERTY_KINDS].filter(([property]) => used.has(property));
  return [
    ...facts,
    ...terms.declarations,
    ...declared.map(([property, kind]): Triple => [property, rdf('type'), kind]),
  ];
}

function* parentFacts({ places }: Hierarchy): Generator<Triple> {
  for (const [page, { parent, score, named }] of places) {
    const isControl = !page.isCrawled && named.some(({ label }) => label && isUtility(label));
    if (!isControl && (score > 0 || parent.isCrawled))
      yield [iri(page.url), schema('isPartOf'), iri(parent.url)];
  }
}

function* linksBetween(individuals: ReadonlyMap<SitePage, Iri>, terms: SiteTerms): Generator<Triple> {
  let linksTo: Iri | undefined;
  for (const [page, individual] of individuals) {
    for (const target of page.links.keys()) {
      const other = individuals.get(target);
      if (!other || other === individual) continue;
      linksTo ??= terms.mint('link', 'links to');
      yield [individual, linksTo, other];
    }
  }
}

/** How many pages link to each, and by what names other than its title. */
function* anchorFacts({ pages, votes }: Hierarchy): Generator<Triple> {
  const incoming = pages.all.map((): string[] => []);
  for (const page of pages.all) for (const [target, label] of page.links) incoming[target.index]!.push(label);

  for (const page of pages.all.filter(({ isCrawled }) => isCrawled)) {
    const labels = incoming[page.index]!;
    if (labels.length > 0)
      yield [iri(page.url), ol('linkCount'), literal(String(labels.length), xsd('integer'))];
    const inMenus = votes.ballotsOf(page).flatMap(({ named }) => named.filter((vote) => vote.isMenu));
    const counts = new Map<string, number>();
    for (const label of [...labels, ...inMenus.map((vote) => vote.label ?? '')].map(withoutNumber)) {
      if (!page.title.toLowerCase().includes(label.toLowerCase()) && !isUtility(label))
        counts.set(label, (counts.get(label) ?? 0) + 1);
    }
    const commonest = [...counts].sort((one, other) => other[1] - one[1]).slice(0, MAX_ANCHOR_TEXTS);
    for (const [label] of commonest) yield [iri(page.url), ol('anchorText'), literal(label)];
  }
}
