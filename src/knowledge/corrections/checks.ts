/** Whether a correction may be made, and would do anything. */

import type { Correction } from '../../api/corrections.js';
import { Problem } from '../../problem.js';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import { shortForm } from '../../rdf/short-form.js';
import { isSiteTerm } from '../../rdf/site-terms.js';
import type { Term, Triple } from '../../rdf/term.js';
import { iri, isLiteral } from '../../rdf/term.js';
import { OPERATOR } from '../../store/documents.js';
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
  ask(query: string): Promise<boolean>;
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
  if (owner === OPERATOR || correction.kind === 'reject') return undefined;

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
  const [term, , target] = triple;
  const attribution = owner === OPERATOR ? '' : `?graph prov:wasAttributedTo ${providerIri(owner)}`;
  const isHarvested = (pattern: string): Promise<boolean> =>
    known.ask(`ASK { GRAPH ?graph { ${pattern} } ${attribution} }`);
  const whose = owner === OPERATOR ? 'No page' : 'No page of this provider';

  if (correction.kind === 'add') return;
  if (correction.kind === 'reject') {
    if (await isHarvested(triple.join(' '))) return;
    const advice = 'If it is inferred, reject a fact that it follows from.';
    throw new Problem('not-found', `${whose} gives the fact ${factInWords(triple)}. ${advice}`);
  }
  if (!(await isHarvested(`{ ${term} ?property ?value } UNION { ?subject ?property ${term} }`))) {
    throw new Problem('not-found', `${whose} speaks of ${shortForm(term)}. Check its spelling.`);
  }
  const fault = isLiteral(target) ? undefined : await faultOf(correction.kind, triple, known);
  if (fault) throw new Problem('invalid', fault);
}

async function faultOf(
  kind: Correction['kind'],
  [term, , target]: Triple,
  known: Known,
): Promise<string | undefined> {
  const [name, targetName] = [shortForm(term), shortForm(target)];
  const [sort, targetSort] = [kindOf(term, known), kindOf(target, known)];
  if (term === target) return `${name} is named twice. Name two different terms.`;
  if (kind !== 'merge' && !isMined(term)) {
    return `${name} is no mined term. To change an ontology's term, edit the ontology.`;
  }
  if (kind === 'move' && sort && sort !== 'class') return `${name} is no class, so it cannot be moved.`;
  if (kind === 'merge' && (sort === 'class' || sort === 'property')) {
    return `${name} is a ${sort}. Only individuals are merged: map it instead.`;
  }
  if (sort && targetSort && sort !== targetSort) return `${targetName} is no ${sort}, as ${name} is.`;
  if (kind === 'move') {
    const isBelow = await known.ask(`ASK { ${target} rdfs:subClassOf+ ${term} }`);
    return isBelow ? `${targetName} is under ${name}. Move it away first.` : undefined;
  }
  const isThere = await known.ask(
    `ASK { { ${target} ?property ?value } UNION { ?subject ?property ${target} } }`,
  );
  return isThere
    ? undefined
    : `Neither a page nor an ontology has ${targetName}. Check its spelling, or add it first.`;
}

function kindOf(term: Term, { outlines }: Known): string | undefined {
  const minedKind = MINED_TERM.exec(term)?.[1];
  if (minedKind !== undefined) {
    return Object.hasOwn(KINDS_OF_MINED, minedKind) ? KINDS_OF_MINED[minedKind] : undefined;
  }
  return outlines.flatMap(({ terms }) => terms).find((known) => known.iri === term)?.kind;
}
