/** Checks a page's facts against the operator's SHACL shapes. A violation is reported, and removes nothing. */

import type * as RdfJs from '@rdfjs/types';
import { DataFactory, Store } from 'n3';
import Validator from 'rdf-validate-shacl';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import type { OntologyTerms } from '../../rdf/ontology-terms.js';
import { toRdfJs } from '../../rdf/rdfjs.js';
import { readRdf } from '../../rdf/read.js';
import { quote, repairTriples } from '../../rdf/repair.js';
import type { Triple } from '../../rdf/term.js';
import { iri, isIri, localNameOf } from '../../rdf/term.js';
import { owl, rdf, rdfs } from '../../rdf/vocabulary.js';

type Violation = Awaited<ReturnType<Validator['validate']>>['results'][number];

const SHAPES_BASE = 'https://ontoloom.invalid/shapes';
const SEVERITIES: Readonly<Record<string, Diagnostic['severity']>> = { Warning: 'warning', Info: 'info' };

export class ShapeChecker {
  readonly #validator: Validator;
  readonly #ontology: OntologyTerms;

  private constructor(shapes: readonly Triple[], ontology: OntologyTerms) {
    this.#validator = new Validator(datasetOf(shapes));
    this.#ontology = ontology;
  }

  /** Imports are not followed. */
  static async read(turtle: string, ontology: OntologyTerms): Promise<ShapeChecker> {
    const { triples } = repairTriples((await readRdf(turtle, RDF_MEDIA_TYPES.turtle, SHAPES_BASE)).triples);
    return new ShapeChecker(
      triples.filter(([, predicate]) => predicate !== owl('imports')),
      ontology,
    );
  }

  async check(facts: readonly Triple[]): Promise<Diagnostic[]> {
    // The validator adds to the results of its last run unless it is given a fresh engine.
    this.#validator.validationEngine = this.#validator.validationEngine.clone();
    const { results } = await this.#validator.validate(datasetOf([...facts, ...this.#superclassesIn(facts)]));
    return results.map(diagnosticOf).sort((a, b) => (a.message < b.message ? -1 : 1));
  }

  /** SHACL looks for these among the data: with them, a shape for articles holds for news articles too. */
  #superclassesIn(facts: readonly Triple[]): Triple[] {
    const classes = new Set(
      facts.flatMap(([, key, value]) => (key === rdf('type') && isIri(value) ? [value] : [])),
    );
    const axioms: Triple[] = [];
    for (const subclass of classes) {
      for (const parent of this.#ontology.get(subclass)?.parents ?? []) {
        classes.add(parent);
        axioms.push([subclass, rdfs('subClassOf'), parent]);
      }
    }
    return axioms;
  }
}

function datasetOf(triples: readonly Triple[]): Store {
  const quads = triples.map((triple) => triple.map((term) => toRdfJs(term, DataFactory)));
  return new Store(
    quads.map((terms) => DataFactory.quad(...(terms as Parameters<RdfJs.DataFactory['quad']>))),
  );
}

function diagnosticOf({
  focusNode,
  path,
  value,
  message,
  severity,
  sourceConstraintComponent,
}: Violation): Diagnostic {
  const nameOf = (term: RdfJs.Term): string => localNameOf(iri(term.value));
  const rule = nameOf(sourceConstraintComponent).replace('ConstraintComponent', '');
  const place = [
    `<${focusNode.value}>`,
    ...(path?.termType === 'NamedNode' ? [`property ${nameOf(path)}`] : []),
    ...(value && !value.equals(focusNode) ? [`value ${quote(value.value)}`] : []),
  ];
  return {
    severity: SEVERITIES[nameOf(severity)] ?? 'error',
    code: 'shape-violation',
    message: `${place.join(', ')}: ${message[0]?.value ?? `It breaks a ${rule} rule.`}`,
  };
}
