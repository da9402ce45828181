/** Reasons over files, with no data folder. It loads little, so that the command starts quickly. */

import { pathToFileURL } from 'node:url';
import { parseRules } from '../flogic/rules.js';
import type { Diagnostic } from '../problems/diagnostic.js';
import { messageOf, Problem } from '../problems/problem.js';
import { relabelBlankNodes } from '../rdf/blank-nodes.js';
import { isRulesFile, mediaTypeOfFile, readTextFile } from '../rdf/files.js';
import { OntologyTerms, outlineTerms } from '../rdf/ontology-terms.js';
import type { RdfDocument } from '../rdf/read.js';
import { readRdf } from '../rdf/read.js';
import { repairTriples } from '../rdf/repair.js';
import type { Iri, Term, Triple } from '../rdf/term.js';
import { iri, isIri, valueOf } from '../rdf/term.js';
import { owl, PREFIXES, rdf, rdfs, respellSchemaOrg } from '../rdf/vocabulary.js';
import { Closure } from '../reason/closure.js';
import type { ReasonerOptions } from '../reason/reasoner.js';

export { readFact } from '../rdf/read-fact.js';

export interface ReasonedFiles {
  readonly closure: Closure;
  /** The well-known prefixes, and those that the files declare. */
  readonly prefixes: Readonly<Record<string, string>>;
  /** Each file's triples, by its name as given. */
  readonly triples: ReadonlyMap<string, readonly Triple[]>;
  readonly diagnostics: readonly Diagnostic[];
}

/** RDF/XML can put these in an IRI. */
const UNWRITABLE = /[\p{Cc} <>"{}|^`\\]/u;

/** All the files' axioms count. Bare names in a `.flogic` file are those that the other files declare or use. */
export async function reasonOverFiles(
  files: readonly string[],
  options: ReasonerOptions = {},
): Promise<ReasonedFiles> {
  const documents = new Map<string, RdfDocument>();
  const ruleTexts = new Map<string, string>();
  for (const file of files) {
    const text = await readTextFile(file);
    if (isRulesFile(file)) ruleTexts.set(file, text);
    else if (!documents.has(file)) documents.set(file, await readDocument(file, text, `f${documents.size}`));
  }

  if (mixesSchemaOrgSpellings([...documents.values()])) {
    for (const [file, document] of documents) documents.set(file, withSchemaOrgRespelt(file, document));
  }

  const triples = [...documents.values()].flatMap((document) => document.triples);
  const prefixes = Object.fromEntries(
    [...documents.values()].flatMap((document) => Object.entries(document.prefixes)),
  );
  const terms = new OntologyTerms(
    [{ name: 'files', terms: ruleTexts.size > 0 ? outlineTerms(withDeclarations(triples)) : [], prefixes }],
    'files',
  );
  const rules = [...ruleTexts].flatMap(([file, text]) => {
    try {
      return parseRules(text, terms);
    } catch (error) {
      return refuse(file, error);
    }
  });

  const closure = new Closure({ ...options, rules });
  closure.change({ add: triples });
  return {
    closure,
    prefixes: { ...terms.prefixes, ...prefixes },
    triples: new Map(Array.from(documents, ([file, document]) => [file, document.triples])),
    diagnostics: [...documents.values()].flatMap((document) => document.diagnostics ?? []),
  };
}

/** The terms stay as the file has them, except where N-Triples could not hold them. */
async function readDocument(file: string, text: string, blankNodeStem: string): Promise<RdfDocument> {
  const document = await readRdf(text, mediaTypeOfFile(file, text), pathToFileURL(file).href).catch(
    (error: unknown) => refuse(file, error),
  );
  const diagnostics = [...(document.diagnostics ?? [])];
  if (document.triples.length === 0) {
    diagnostics.push({ severity: 'warning', code: 'no-triples', message: `${file} holds no triples.` });
  }
  const triples = document.triples.flatMap((triple) => {
    if (!triple.some((term) => isIri(term) && UNWRITABLE.test(valueOf(term)))) return [triple];
    const repaired = repairTriples([triple]);
    diagnostics.push(...repaired.diagnostics);
    return repaired.triples;
  });
  return { ...document, triples: relabelBlankNodes(triples, blankNodeStem), diagnostics };
}

/** JSON-LD's built-in context gives `https://schema.org/`, while many ontologies spell it with `http`. */
function mixesSchemaOrgSpellings(documents: readonly RdfDocument[]): boolean {
  const spellings = new Set<string>();
  for (const { triples } of documents) {
    for (const triple of triples) {
      for (const term of triple) {
        const spelling = /^<https?:\/\/(?:www\.)?schema\.org\//.exec(term)?.[0];
        if (spelling) spellings.add(spelling);
      }
    }
  }
  return spellings.size > 1;
}

function withSchemaOrgRespelt(file: string, document: RdfDocument): RdfDocument {
  const respelt = (term: Term): Term => (isIri(term) ? iri(respellSchemaOrg(valueOf(term))) : term);
  if (document.triples.every((triple) => triple.every((term) => respelt(term) === term))) return document;
  const message = `The files spell schema.org in several ways, so ${file} was read with ${PREFIXES.schema}.`;
  return {
    triples: document.triples.map((triple) => triple.map(respelt) as unknown as Triple),
    prefixes: Object.fromEntries(
      Object.entries(document.prefixes).map(([name, base]) => [name, respellSchemaOrg(base)]),
    ),
    diagnostics: [...(document.diagnostics ?? []), { severity: 'info', code: 'schema-org-respelt', message }],
  };
}

/** Plain data uses classes and properties without declaring them. */
function withDeclarations(triples: readonly Triple[]): Triple[] {
  const objectsOf = (...predicates: Term[]): Term[] =>
    triples.filter((triple) => predicates.includes(triple[1])).map((triple) => triple[2]);
  const declare = (terms: readonly Term[], type: Iri): Triple[] =>
    [...new Set(terms)].filter(isIri).map((term) => [term, rdf('type'), type]);
  const classes = objectsOf(
    rdf('type'),
    rdfs('subClassOf'),
    rdfs('domain'),
    rdfs('range'),
    owl('equivalentClass'),
  );
  const properties = objectsOf(rdfs('subPropertyOf'), owl('inverseOf'), owl('equivalentProperty'));
  return [
    ...triples,
    ...declare(classes, rdfs('Class')),
    ...declare([...properties, ...triples.map((triple) => triple[1])], rdf('Property')),
  ];
}

function refuse(file: string, error: unknown): never {
  throw new Problem('invalid', `Cannot read ${file}. ${messageOf(error)}`);
}
