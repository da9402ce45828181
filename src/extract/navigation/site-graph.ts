/** What the whole site shows: each page's parent, the skeleton ontology, and what its links say. */

import type { SiteTermKind } from '../../rdf/site-terms.js';
import type { Iri, Triple } from '../../rdf/term.js';
import { iri, literal } from '../../rdf/term.js';
import { ol, owl, rdf, schema, xsd } from '../../rdf/vocabulary.js';
import type { HeldFact } from '../vocabulary/held-facts.js';
import { factsByPage } from '../vocabulary/held-facts.js';
import { MinedTerms } from '../vocabulary/mined-terms.js';
import type { Hierarchy } from './hierarchy.js';
import { isUtility, withoutNumber } from './labels.js';
import { Skeleton } from './skeleton.js';

/** The commonest few are the names that people would search for. */
const MAX_ANCHOR_TEXTS = 5;

const PART_OF = schema('isPartOf');
const LINK_COUNT = ol('linkCount');
const PROPERTY_KINDS = new Map<Iri, SiteTermKind>([
  [PART_OF, 'link'],
  [schema('about'), 'link'],
  [schema('mainEntityOfPage'), 'link'],
]);

export interface SiteGraph {
  /** The facts that no one page holds, since they sum up the links of all. */
  readonly triples: Triple[];
  /** The others, by the address of the page that shows them. */
  readonly byPage: Map<string, { triples: Triple[] }>;
}

export function siteGraph(
  hierarchy: Hierarchy,
  origin: string,
  isOfThing: (url: string) => boolean = () => false,
): SiteGraph {
  const terms = new MinedTerms(origin);
  for (const [property, kind] of PROPERTY_KINDS) terms.declare(kind, property);
  const skeleton = new Skeleton(hierarchy, terms, isOfThing);
  const held = [...skeleton.facts, ...parentFacts(hierarchy), ...linksBetween(hierarchy, skeleton, terms)];
  return { triples: declared([...anchorFacts(hierarchy)]), byPage: factsByPage(held, terms.declarations) };
}

function declared(triples: readonly Triple[]): Triple[] {
  const properties = new Set(triples.map(([, property]) => property));
  return [
    ...triples,
    ...Array.from(properties, (property): Triple => [property, rdf('type'), owl('DatatypeProperty')]),
  ];
}

function* parentFacts({ places }: Hierarchy): Generator<HeldFact> {
  for (const [page, { parent, score, named, holder }] of places) {
    const isFurniture = !page.isCrawled && named.some(({ label }) => label && isUtility(label));
    if (isFurniture || (score === 0 && !parent.isCrawled)) continue;
    yield [holder.url, [iri(page.url), PART_OF, iri(parent.url)]];
  }
}

function* linksBetween(
  { pages }: Hierarchy,
  { individuals }: Skeleton,
  terms: MinedTerms,
): Generator<HeldFact> {
  const individualAt = pages.all.map((page) => individuals.get(page));
  let linksTo: Iri | undefined;
  for (const [page, individual] of individuals) {
    for (const index of page.links.keys()) {
      const other = individualAt[index];
      if (!other || other === individual) continue;
      linksTo ??= terms.mint('link', 'links to');
      yield [page.url, [individual, linksTo, other]];
    }
  }
}

/** How many pages link to each, and by what names other than its title. */
function* anchorFacts({ pages, votes }: Hierarchy): Generator<Triple> {
  const linkLabels = pages.all.map((): string[] => []);
  for (const page of pages.all) {
    for (const [index, label] of page.links) linkLabels[index]!.push(label);
  }

  for (const page of pages.all.filter(({ isCrawled }) => isCrawled)) {
    const labels = linkLabels[page.index]!.filter((label) => label !== page.title);
    const linkCount = linkLabels[page.index]!.length;
    if (linkCount > 0) yield [iri(page.url), LINK_COUNT, literal(String(linkCount), xsd('integer'))];
    const inMenus = votes.ballotsOf(page).flatMap(({ named }) => named.filter((vote) => vote.isMenu));
    const counts = new Map<string, number>();
    for (const label of [...labels, ...inMenus.map((vote) => vote.label ?? '')].map(withoutNumber)) {
      if (!page.title.toLowerCase().includes(label.toLowerCase()) && !isUtility(label)) {
        counts.set(label, (counts.get(label) ?? 0) + 1);
      }
    }
    const commonest = [...counts].sort((one, other) => other[1] - one[1]).slice(0, MAX_ANCHOR_TEXTS);
    for (const [label] of commonest) yield [iri(page.url), ol('anchorText'), literal(label)];
  }
}
