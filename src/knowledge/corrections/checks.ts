/** Whether a correction may be made, and would do anything. */

import type { Correction } from '../../api/corrections.js';
import { Problem } from '../../problems/problem.js';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import { shortForm } from '../../rdf/short-form.js';
import { isSiteTerm } from '../../rdf/site-terms.js';
import type { Iri, Term, Triple } from '../../rdf/term.js';
import { iri, isIri, isLiteral } from '../../rdf/term.js';
import { owl, PREFIXES, rdf, rdfs } from '../../rdf/vocabulary.js';
import { OPERATOR } from '../../store/documents.js';
import { keepsValue } from '../identity/kept-values.js';
import { isReserved, providerIri } from '../provenance.js';
import { OBEYED, trustIn } from '../trust.js';
import { factInWords, tripleOf } from './correction.js';
import { CORRECTIONS } from './stored.js';

export interface Author {
  /** A provider's id, or `OPERATOR`. */
  readonly owner: string;
  /** The provider's sites. */
  readonly origins: readonly string[];
}

export interface Known {
  readonly outlines: readonly OntologyOutline[];
  /** The terms that corrections of the same batch state facts of. */
  readonly declared: ReadonlySet<Term>;
  ask(query: string): Promise<boolean>;
  /** The IRIs under which the author's graphs have these things. */
  resolve(iris: readonly Iri[]): Promise<Iri[]>;
}

const MINED_TERM = /^<urn:ontoloom:site:[^/]*\/(\w*)/;
const KINDS_OF_MINED: Readonly<Record<string, string>> = {
  class: 'class',
  link: 'property',
  attribute: 'property',
  thing: 'individual',
};

export function isMined(term: Term): boolean {
  return MINED_TERM.test(term);
}

/** Why the author may not make a correction, if that is so. */
export function objectionTo(correction: Correction, { owner, origins }: Author): string | undefined {
  const triple = tripleOf(correction);
  if (triple.some(isReserved)) return 'Graphs and their provenance cannot be corrected.';
  if (owner === OPERATOR || ['reject', 'same', 'different'].includes(correction.kind)) return undefined;

  const foreign = triple.find((term) => isMined(term) && !origins.some((origin) => isSiteTerm(term, origin)));
  if (foreign) return `${foreign} belongs to another site. Ask the operator.`;
  const isObeyed = (url: string): boolean =>
    trustIn(triple, {
      providerId: owner,
      scope: 'site',
      layer: 'stated',
      extractor: CORRECTIONS,
      url,
      source: iri(url),
    }) === OBEYED;
  const isAllowed = (correction.kind !== 'add' && correction.kind !== 'move') || origins.some(isObeyed);
  return isAllowed
    ? undefined
    : "A provider can state axioms about its site's own terms only. Ask the operator.";
}

/** Throws for a correction that names what is not there, or that makes no sense. */
export async function checkEffect(correction: Correction, { owner }: Author, known: Known): Promise<void> {
  const triple = tripleOf(correction);
  const [given, predicate, value] = triple;
  const [term, resolved] = await known.resolve([given, value].filter(isIri));
  const attribution = owner === OPERATOR ? '' : `?graph prov:wasAttributedTo ${providerIri(owner)}`;
  const isHarvested = (pattern: string): Promise<boolean> =>
    known.ask(`ASK { GRAPH ?graph { ${pattern} } ${attribution} }`);
  const whose = owner === OPERATOR ? 'No page' : 'No page of this provider';

  if (correction.kind === 'add') return requireKnownTerms(triple, known);
  if (correction.kind === 'reject') {
    if (await isHarvested(`${term} ${predicate} ${keepsValue(predicate) ? value : (resolved ?? value)}`)) {
      return;
    }
    const advice = 'If it is inferred, reject a fact that it follows from.';
    throw new Problem('not-found', `${whose} gives the fact ${factInWords(triple)}. ${advice}`);
  }
  const isDecision = correction.kind === 'same' || correction.kind === 'different';
  if (
    !isDecision &&
    !(await isHarvested(`{ ${term} ?property ?value } UNION { ?subject ?property ${term} }`))
  ) {
    throw new Problem('not-found', `${whose} speaks of ${shortForm(given)}. Check its spelling.`);
  }
  const fault = isLiteral(value) ? undefined : await faultOf(correction.kind, triple, known);
  if (fault) throw new Problem('invalid', fault);
}

async function faultOf(
  kind: Correction['kind'],
  [term, , target]: Triple,
  known: Known,
): Promise<string | undefined> {
  const [name, targetName] = [shortForm(term), shortForm(target)];
  const [sort, targetSort] = [await sortOf(term, known), await sortOf(target, known)];
  const isOfIndividuals = kind === 'merge' || kind === 'same' || kind === 'different';
  if (term === target) return `${name} is named twice. Name two different terms.`;
  if (!isOfIndividuals && !isMined(term)) {
    return `${name} is no mined term. To change an ontology's term, edit the ontology.`;
  }
  if (kind === 'move' && sort && sort !== 'class') return `${name} is no class, so it cannot be moved.`;
  if (isOfIndividuals && (sort === 'class' || sort === 'property')) {
    return `${name} is a ${sort}. Only individuals are merged: map it instead.`;
  }
  const wanted = isOfIndividuals ? 'individual' : sort;
  if (wanted && targetSort && wanted !== targetSort) return `${targetName} is no ${wanted}, as ${name} is.`;
  if (kind === 'same' || kind === 'different') return undefined;

  const [resolved] = await known.resolve([target as Iri]);
  const isThere =
    target === owl('Thing') ||
    known.declared.has(target) ||
    (await known.ask(`ASK { { ${resolved} ?property ?value } UNION { ?subject ?property ${resolved} } }`));
  if (!isThere) {
    return `Neither a page nor an ontology has ${targetName}. Check its spelling, or add it first.`;
  }
  if (kind !== 'move' || target === owl('Thing')) return undefined;
  if (!targetSort && !known.declared.has(target)) return `${targetName} is no class, as ${name} is.`;
  const isBelow = await known.ask(`ASK { ${target} rdfs:subClassOf+ ${term} }`);
  return isBelow ? `${targetName} is under ${name}. Move it away first.` : undefined;
}

/** Whether it is a class, a property or an individual, by its IRI, an ontology or its use. Nothing if none tells. */
async function sortOf(term: Term, known: Known): Promise<string | undefined> {
  const minedKind = MINED_TERM.exec(term)?.[1];
  if (minedKind !== undefined) {
    return Object.hasOwn(KINDS_OF_MINED, minedKind) ? KINDS_OF_MINED[minedKind] : undefined;
  }
  const declared = declaredKindOf(term, known);
  if (declared) return declared;
  if (
    await known.ask(
      `ASK { { ?member a ${term} } UNION { ${term} a owl:Class } UNION { ${term} a rdfs:Class } }`,
    )
  ) {
    return 'class';
  }
  return (await known.ask(`ASK { ?subject ${term} ?value }`)) ? 'property' : undefined;
}

function declaredKindOf(term: Term, { outlines }: Known): string | undefined {
  return outlines.flatMap(({ terms }) => terms).find((known) => known.iri === term)?.kind;
}

/** The shipped vocabularies are complete, so a class or property that one lacks is misspelt. */
function requireKnownTerms([, predicate, object]: Triple, known: Known): void {
  const isClass = predicate === rdf('type') || predicate === rdfs('subClassOf');
  for (const [term, kind] of [
    [predicate, 'property'] as const,
    ...(isClass ? [[object, 'class'] as const] : []),
  ]) {
    const isShipped = [PREFIXES.schema, PREFIXES.ka].some((namespace) => term.startsWith(namespace, 1));
    if (isShipped && declaredKindOf(term, known) !== kind && !known.declared.has(term)) {
      throw new Problem('invalid', `${shortForm(term)} is no ${kind} of its ontology. Check its spelling.`);
    }
  }
}
