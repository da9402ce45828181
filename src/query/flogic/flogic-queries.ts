import { parseQuery } from '../../flogic/query.js';
import type { Ontologies } from '../../knowledge/ontologies.js';
import { Problem, requireKnown } from '../../problems/problem.js';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import { OntologyTerms } from '../../rdf/ontology-terms.js';
import type { Answer, AnswerOptions, Sparql } from '../sparql.js';
import { toSparql } from './to-sparql.js';

/** Far beyond what anyone types, and compiled in a moment on the thread that serves requests. */
const MAX_QUERY_LENGTH = 20_000;

export class FLogicQueries {
  readonly #terms = new WeakMap<readonly OntologyOutline[], Map<string, OntologyTerms>>();

  constructor(private readonly parts: { ontologies: Ontologies; sparql: Sparql }) {}

  /** The SPARQL for a query whose bare names are those of one ontology. */
  async toSparql(text: string, ontology = 'ka'): Promise<string> {
    if (text.length > MAX_QUERY_LENGTH) {
      throw new Problem(
        'too-large',
        `An F-logic query may be ${MAX_QUERY_LENGTH} characters long. Ask a longer one in SPARQL.`,
      );
    }
    return toSparql(parseQuery(text, await this.#termsOf(ontology)));
  }

  async query(
    text: string,
    { ontology, ...options }: AnswerOptions & { ontology?: string } = {},
  ): Promise<Answer> {
    return this.parts.sparql.query(await this.toSparql(text, ontology), options);
  }

  async #termsOf(given: string): Promise<OntologyTerms> {
    const outlines = await this.parts.ontologies.outlines();
    const ontology = outlines.some(({ name }) => name === given) ? given : given.toLowerCase();
    requireKnown('ontology', [ontology], outlines);
    const known = this.#terms.get(outlines) ?? new Map<string, OntologyTerms>();
    const terms = known.get(ontology) ?? new OntologyTerms(outlines, ontology);
    this.#terms.set(outlines, known.set(ontology, terms));
    return terms;
  }
}
