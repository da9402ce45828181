/** What runs in a worker, since both the pages and the wrappers are a provider's. */

import type { LearnRequest, PageTree, WrapperTrial } from '../../api/wrappers.js';
import type { Page, PageInput } from '../../extract/page.js';
import { parsePage } from '../../extract/page.js';
import { mappingOf } from '../../extract/wrappers/definition/mapping.js';
import { parseWrapper } from '../../extract/wrappers/definition/syntax.js';
import { fitsUrl } from '../../extract/wrappers/definition/url-pattern.js';
import type { Wrapper } from '../../extract/wrappers/definition/wrapper.js';
import { treeOf } from '../../extract/wrappers/learn/page-tree.js';
import { learnWrapper, tryWrapper } from '../../extract/wrappers/teaching.js';
import { Problem } from '../../problems/problem.js';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import { OntologyTerms } from '../../rdf/ontology-terms.js';
import type { Triple } from '../../rdf/term.js';

export interface JobContext {
  readonly ontologies: readonly OntologyOutline[];
  readonly homeOntology: string;
  readonly maxPageNesting: number;
}

/** `chosen` pages were asked for by name; a `sample` page that cannot be read is passed over. */
export interface Material {
  readonly chosen: readonly PageInput[];
  readonly sample: readonly PageInput[];
}

/** Enough to judge a wrapper by eye. */
const SAMPLE_PAGES_SHOWN = 12;

export async function learn(
  job: JobContext & Material & { request: Omit<LearnRequest, 'pages'> },
): Promise<WrapperTrial> {
  const ontology = ontologyOf(job);
  const { chosen, sample } = parse(job);
  const pages = [...chosen, ...sample];
  const learned = await learnWrapper(job.request, pages, (page) => embeddedIn(page, ontology), ontology);
  const trial = tryWrapper(learned.text, [...chosen, ...atItsAddress(learned.text, sample)], ontology);
  return { ...shortened(trial, chosen.length), diagnostics: [...learned.diagnostics, ...trial.diagnostics] };
}

export function test(job: JobContext & Material & { text: string }): WrapperTrial {
  const { chosen, sample } = parse({ ...job, sample: atItsAddress(job.text, job.sample) });
  return shortened(tryWrapper(job.text, [...chosen, ...sample], ontologyOf(job)), chosen.length);
}

export function check(job: JobContext & { text: string }): Wrapper {
  const wrapper = parseWrapper(job.text);
  mappingOf(wrapper, ontologyOf(job));
  return wrapper;
}

export function tree({ page, maxPageNesting }: JobContext & { page: PageInput }): PageTree {
  return treeOf(parsePage(page, maxPageNesting));
}

function ontologyOf({ ontologies, homeOntology }: JobContext): OntologyTerms {
  return new OntologyTerms(ontologies, homeOntology);
}

function parse({ chosen, sample, maxPageNesting }: Material & JobContext): {
  chosen: Page[];
  sample: Page[];
} {
  const readable = (input: PageInput): Page[] => {
    try {
      return [parsePage(input, maxPageNesting)];
    } catch (error) {
      if (error instanceof Problem) return [];
      throw error;
    }
  };
  return {
    chosen: chosen.map((input) => parsePage(input, maxPageNesting)),
    sample: sample.flatMap(readable),
  };
}

function atItsAddress<Input extends { url: string }>(text: string, sample: readonly Input[]): Input[] {
  const wrapper = parseWrapper(text);
  return sample.filter(({ url }) => fitsUrl(wrapper, url));
}

/** The chosen pages, some of the others that it read in full, and all that it did not. */
function shortened(trial: WrapperTrial, chosenCount: number): WrapperTrial {
  const [chosen, others] = [trial.pages.slice(0, chosenCount), trial.pages.slice(chosenCount)];
  const whole = others.filter(({ items, missing }) => items.length > 0 && missing.length === 0);
  const faulty = others.filter((page) => !whole.includes(page));
  return { ...trial, pages: [...chosen, ...whole.slice(0, SAMPLE_PAGES_SHOWN), ...faulty] };
}

async function embeddedIn(page: Page, ontology: OntologyTerms): Promise<readonly Triple[]> {
  const { embeddedExtractor } = await import('../../extract/embedded/index.js');
  const result = await embeddedExtractor.page(page, {
    ontology,
    lessons: [],
    model: undefined,
    triplesLeft: Infinity,
    previousTriples: () => [],
    findingsOf: () => undefined,
    isChosen: () => false,
    loadDocument: (url) => Promise.reject(new Problem('forbidden', `${url} is not fetched for a draft.`)),
  });
  return 'triples' in result ? result.triples : [];
}
