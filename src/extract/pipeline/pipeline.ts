/** A profile made ready to run: its extractors in order, and what they are given. */

import { Problem } from '../../problems/problem.js';
import { OntologyTerms } from '../../rdf/ontology-terms.js';
import type { Extractor, SiteContext } from '../extractor.js';
import { isPdf } from '../page-format.js';
import type { Page, PageInput } from '../page.js';
import { parsePage } from '../page.js';
import type { Profile, SiteModels } from './jobs.js';
import type { ShapeChecker } from './shapes.js';

export interface PageLimits {
  readonly maxPageNesting: number;
  readonly maxPageTriples: number;
}

export class Pipeline {
  readonly #ontology: OntologyTerms;
  #shapeChecker: Promise<ShapeChecker> | undefined;

  constructor(
    readonly profile: Profile,
    /** The chosen ones and their needs, in running order. */
    readonly extractors: readonly Extractor[],
    readonly limits: PageLimits,
  ) {
    this.#ontology = new OntologyTerms(profile.ontologies, profile.homeOntology);
  }

  isChosen({ name }: Pick<Extractor, 'name'>): boolean {
    return this.profile.extractors.includes(name);
  }

  contextOf({ name }: Extractor, models: SiteModels): Omit<SiteContext, 'origin' | 'previousTriples'> {
    return {
      ontology: this.#ontology,
      lessons: this.profile.lessons[name] ?? [],
      model: models[name],
      isChosen: (other) => this.isChosen(other),
    };
  }

  /** Also reads a PDF, which `parse` refuses: a site's models are learned from its markup alone. */
  async read(input: PageInput): Promise<Page | Problem> {
    if (!isPdf(input.body, input.contentType)) return this.parse(input);
    const { readPdf } = await import('../pdf/index.js');
    return readPdf(input).catch(problemOrThrow);
  }

  parse(input: PageInput): Page | Problem {
    try {
      return parsePage(input, this.limits.maxPageNesting);
    } catch (error) {
      return problemOrThrow(error);
    }
  }

  shapeChecker(): Promise<ShapeChecker> {
    return (this.#shapeChecker ??= import('./shapes.js').then(({ ShapeChecker }) =>
      ShapeChecker.read(this.profile.shapes, this.#ontology),
    ));
  }
}

function problemOrThrow(error: unknown): Problem {
  if (error instanceof Problem) return error;
  throw error;
}
