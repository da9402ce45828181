/** Reads the ontologies that are in force: the operator's documents, and schema.org unless one replaces it. */
import { hash } from 'node:crypto';
import { messageOf, Problem } from '../problem.js';
import type { RdfMediaType } from '../rdf/formats.js';
import type { OntologyOutline } from '../rdf/ontology-terms.js';
import { outlineTerms } from '../rdf/ontology-terms.js';
import { readRdf } from '../rdf/read.js';
import type { Term, Triple } from '../rdf/term.js';
import { blankNode, iri, isBlankNode, isIri, valueOf } from '../rdf/term.js';
import { respellSchemaOrg } from '../rdf/vocabulary.js';
import type { Document, Documents } from '../store/documents.js';
import { schemaOrgTriples } from './schema-org.js';

export const SCHEMA_ORG = 'schema';

export interface Ontology {
  readonly name: string;
  readonly triples: readonly Triple[];
  readonly prefixes: Readonly<Record<string, string>>;
}

export async function readOntologies(documents: Documents): Promise<Ontology[]> {
  const ontologies = await Promise.all((await documents.list('ontology')).map(parseOntology));
  if (ontologies.some(({ name }) => name === SCHEMA_ORG)) return ontologies;
  return [...ontologies, { name: SCHEMA_ORG, triples: schemaOrgTriples(), prefixes: {} }];
}

export function outlineOf({ name, triples, prefixes }: Ontology): OntologyOutline {
  return { name, terms: outlineTerms(triples), prefixes };
}

/** Blank nodes get labels that are the same at every reading, and that no other ontology uses. */
export async function parseOntology({ name, mediaType, text }: Document): Promise<Ontology> {
  const base = `https://ontoloom.invalid/ontologies/${encodeURI(name)}`;
  const { triples, prefixes } = await readRdf(text, mediaType as RdfMediaType, base).catch(
    (error: unknown) => {
      throw new Problem('invalid', `The ontology "${name}" cannot be read. ${messageOf(error)}`);
    },
  );
  const stem = hash('sha256', name).slice(0, 12);
  const labels = new Map<Term, Term>();
  const rename = (term: Term): Term => {
    if (isIri(term)) return iri(respellSchemaOrg(valueOf(term)));
    if (!isBlankNode(term)) return term;
    if (!labels.has(term)) labels.set(term, blankNode(`o${stem}n${labels.size}`));
    return labels.get(term)!;
  };
  return {
    name,
    triples: triples.map((triple) => triple.map(rename) as unknown as Triple),
    prefixes: Object.fromEntries(
      Object.entries(prefixes).map(([key, base]) => [key, respellSchemaOrg(base)]),
    ),
  };
}
