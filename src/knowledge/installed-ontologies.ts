/** Reads the operator's ontologies and rules. */

import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { parseRules } from '../flogic/rules.js';
import type { Rule } from '../flogic/syntax.js';
import type { Diagnostic } from '../problems/diagnostic.js';
import { messageOf, Problem } from '../problems/problem.js';
import { relabelBlankNodes } from '../rdf/blank-nodes.js';
import type { RdfMediaType } from '../rdf/formats.js';
import type { OntologyOutline } from '../rdf/ontology-terms.js';
import { OntologyTerms, outlineTerms } from '../rdf/ontology-terms.js';
import { readRdf } from '../rdf/read.js';
import { repairTriples } from '../rdf/repair.js';
import type { Triple } from '../rdf/term.js';
import { respellSchemaOrg } from '../rdf/vocabulary.js';
import type { Document } from '../store/documents.js';
import { schemaOrgTriples } from './schema-org.js';

export const SCHEMA_ORG = 'schema';
/** Hexadecimal digits, which keep one ontology's blank nodes apart from another's. */
const STEM_LENGTH = 12;

export interface Ontology {
  readonly name: string;
  readonly triples: readonly Triple[];
  readonly prefixes: Readonly<Record<string, string>>;
  readonly diagnostics: readonly Diagnostic[];
}

/** Adds schema.org, unless a document replaces it. */
export async function parseOntologies(documents: readonly Document[]): Promise<Ontology[]> {
  const ontologies = await Promise.all(documents.map(parseOntology));
  if (ontologies.some(({ name }) => name === SCHEMA_ORG)) return ontologies;
  return [...ontologies, { name: SCHEMA_ORG, triples: schemaOrgTriples(), prefixes: {}, diagnostics: [] }];
}

export function outlineOf({ name, triples, prefixes }: Ontology): OntologyOutline {
  return { name, terms: outlineTerms(triples), prefixes };
}

/** Blank nodes get labels that are the same at every reading, and that no other ontology uses. */
async function parseOntology({ name, mediaType, text }: Document): Promise<Ontology> {
  const base = `https://ontoloom.invalid/ontologies/${encodeURI(name)}`;
  const document = await readRdf(text, mediaType as RdfMediaType, base).catch((error: unknown) => {
    throw new Problem('invalid', `The ontology "${name}" cannot be read. ${messageOf(error)}`);
  });
  const repaired = repairTriples(document.triples);
  return {
    name,
    diagnostics: [...(document.diagnostics ?? []), ...repaired.diagnostics],
    triples: relabelBlankNodes(repaired.triples, `o${hash('sha256', name).slice(0, STEM_LENGTH)}`),
    prefixes: Object.fromEntries(
      Object.entries(document.prefixes).map(([key, base]) => [key, respellSchemaOrg(base)]),
    ),
  };
}

/** Bare names resolve in the ontology that has the rules' name or that of their folder, else in `ka`. */
export function parseRuleDocuments(
  documents: readonly Document[],
  outlines: readonly OntologyOutline[],
): Rule[] {
  return documents.flatMap(({ name, text }) => {
    const home = [name, posix.dirname(name)].find((candidate) =>
      outlines.some((outline) => outline.name === candidate),
    );
    try {
      return parseRules(text, new OntologyTerms(outlines, home ?? 'ka'));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      throw new Problem('invalid', `The rules "${name}" cannot be read. ${error.message}`, error.details);
    }
  });
}
