/**
 * A provider's things at one moment, as a reader would describe them. What is only a part of a thing, such as an offer,
 * an address or a list, counts among that thing's values, so the IRIs that were made up for parts do not matter.
 */

import { getOrInsert } from '../../collections/get-or-insert.js';
import { LABEL_PROPERTIES, labelsIn } from '../../rdf/labels.js';
import type { Iri, Resource, Term } from '../../rdf/term.js';
import { isIri, isLiteral } from '../../rdf/term.js';
import { dcterms, owl, PREFIXES, rdf, schema } from '../../rdf/vocabulary.js';
import type { ChangedValue, ChangeLayer, ThingDifference } from '../../store/thing-changes.js';
import { keepsValue } from '../identity/kept-values.js';
import { saysNothing } from '../identity/kinds.js';
import { isReserved } from '../provenance.js';
import type { Fact, Origin, ProviderFacts } from './provider-facts.js';

/** `frame` is markup that describes a page, such as its breadcrumbs. */
export type Role = 'thing' | 'part' | 'page' | 'frame' | 'none';

export interface Node {
  readonly role: Role;
  readonly classes: ThingDifference['classes'];
  /** The best first. */
  readonly labels: readonly string[];
  /** Without the housekeeping. */
  readonly facts: readonly Fact[];
}

const schemaTerms = (names: string): Iri[] => names.split(/\s+/).map(schema);

const FRAMES = schemaTerms('WebPage WebPageElement BreadcrumbList');
const PARTS = schemaTerms(`StructuredValue Offer Rating ImageObject ItemList ListItem Role Action EntryPoint
  PropertyValueSpecification CourseInstance PublicationIssue PublicationVolume PublicationEvent`);
/** Where and when something was said, and under which other IRIs. */
const HOUSEKEEPING = new Set<Iri>([
  ...schemaTerms('mainEntityOfPage mentions dateModified sdDatePublished lastReviewed'),
  dcterms('modified'),
  owl('sameAs'),
]);
const HOUSEKEEPING_VOCABULARIES = [PREFIXES.ol, PREFIXES.prov, 'http://ogp.me/'];
const META_VOCABULARIES = [PREFIXES.owl, PREFIXES.rdfs, PREFIXES.rdf];
const TYPE = rdf('type');
const IDENTIFIER = schema('identifier');
const END_OF_LIST = rdf('nil');
export const LIST_STEPS: readonly Iri[] = [rdf('first'), rdf('rest')];

/** Many things may share a part, so each reads only this much of it. */
const MAX_FACTS_OF_PART = 500;
const MAX_PATH_LENGTH = 4;

export function isHousekeeping(predicate: Iri): boolean {
  return HOUSEKEEPING.has(predicate) || isIn(HOUSEKEEPING_VOCABULARIES, predicate);
}

export function layerOf(origin: Origin): ChangeLayer {
  return origin === 'mined' ? 'mined' : 'stated';
}

export class SiteVersion {
  readonly #nodes = new Map<Term, Node>();

  constructor(
    private readonly factsOf: (subject: Term) => readonly Fact[],
    private readonly classes: Pick<ProviderFacts, 'above'>,
  ) {}

  nodeOf(subject: Term): Node {
    return getOrInsert(this.#nodes, subject, () => this.#read(subject));
  }

  /** By a text that is equal for equal paths and terms. */
  valuesOf(thing: Term): Map<string, ChangedValue> {
    const values = new Map<string, ChangedValue>();
    for (const first of this.nodeOf(thing).facts) {
      const pending: [Fact, readonly Iri[]][] = [[first, []]];
      const seen = new Set([thing]);
      for (const [{ triple, origin }, above] of pending) {
        const [, predicate, term] = triple;
        const path = LIST_STEPS.includes(predicate) && above.length > 0 ? above : [...above, predicate];
        const inner = this.#innerFacts(predicate, term);
        if (!inner) {
          const key = `${path.join('')} ${term}`;
          if (values.get(key)?.layer !== 'stated') values.set(key, { path, term, layer: layerOf(origin) });
        } else if (path.length < MAX_PATH_LENGTH && !seen.has(term)) {
          seen.add(term);
          for (const fact of inner.slice(0, MAX_FACTS_OF_PART - pending.length)) pending.push([fact, path]);
        }
      }
    }
    return values;
  }

  /** What stands in the place of a value. Nothing if it stands for itself. */
  #innerFacts(predicate: Iri, term: Term): readonly Fact[] | undefined {
    if (term === END_OF_LIST) return [];
    if (isLiteral(term) || predicate === TYPE || (keepsValue(predicate) && predicate !== IDENTIFIER)) {
      return undefined;
    }
    const { role, facts } = this.nodeOf(term);
    if (role === 'frame' && term.includes('#')) return [];
    return role === 'part' && facts.length > 0 ? facts : undefined;
  }

  #read(subject: Term): Node {
    const all = isReserved(subject) ? [] : this.factsOf(subject);
    const types = all
      .flatMap(({ triple: [, predicate, type] }) => (predicate === TYPE && isIri(type) ? type : []))
      .filter((type) => !saysNothing(type));
    const classes = types.filter((type) => !this.#isUnder(FRAMES, type));
    const labels = labelsIn(all.map(({ triple }) => triple)).get(subject as Resource) ?? [];
    const facts = all.filter(
      ({ triple: [, predicate, object], origin }) =>
        origin !== 'page' &&
        !isHousekeeping(predicate) &&
        (predicate !== TYPE || classes.includes(object as Iri)),
    );

    let role: Role;
    if (classes.some((type) => isIn(META_VOCABULARIES, type))) role = 'none';
    else if (classes.some((type) => !this.#isUnder(PARTS, type))) role = 'thing';
    else if (all.some(({ origin }) => origin === 'page')) role = 'page';
    else if (types.length > 0) role = classes.length > 0 ? 'part' : 'frame';
    else if (labels.length === 0) role = facts.length > 0 ? 'part' : 'none';
    else role = facts.some((fact) => !isGuessedName(fact)) ? 'thing' : 'none';

    const shown = role === 'part' ? facts.filter(({ triple }) => triple[1] !== TYPE) : facts;
    const byTriple = (one: Fact, other: Fact): number => (one.triple.join() < other.triple.join() ? -1 : 1);
    const layered = facts.flatMap(({ triple: [, predicate, type], origin }) =>
      predicate === TYPE ? { type: type as Iri, layer: layerOf(origin) } : [],
    );
    layered.sort((one, other) => other.layer.localeCompare(one.layer) || (one.type < other.type ? -1 : 1));
    // A long part is read in part, and both versions must read the same.
    return { role, classes: layered, labels, facts: role === 'part' ? shown.sort(byTriple) : shown };
  }

  #isUnder(roots: readonly Iri[], type: Iri): boolean {
    const above = this.classes.above(type);
    return roots.some((root) => above.has(root));
  }
}

function isGuessedName({ triple, origin }: Fact): boolean {
  return origin === 'mined' && LABEL_PROPERTIES.includes(triple[1]);
}

function isIn(vocabularies: readonly string[], term: Iri): boolean {
  return vocabularies.some((vocabulary) => term.startsWith(vocabulary, 1));
}
