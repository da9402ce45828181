/** The thread in which wrappers are learned and tried, since both the pages and the wrappers are a provider's. */
import type { LearnRequest, PageTree, WrapperTrial } from '../api/wrappers.js';
import type { Page, PageInput } from '../extract/page.js';
import { parsePage } from '../extract/page.js';
import type { Reply } from '../extract/worker.js';
import { mappingOf } from '../extract/wrappers/mapping.js';
import { treeOf } from '../extract/wrappers/page-tree.js';
import { fitsUrl } from '../extract/wrappers/read.js';
import { parseWrapper } from '../extract/wrappers/syntax.js';
import { learnWrapper, tryWrapper } from '../extract/wrappers/teaching.js';
import type { Wrapper } from '../extract/wrappers/wrapper.js';
import { Problem } from '../problem.js';
import type { OntologyOutline } from '../rdf/ontology-terms.js';
import { OntologyTerms } from '../rdf/ontology-terms.js';
import type { Triple } from '../rdf/term.js';

export interface Setting {
  readonly ontologies: readonly OntologyOutline[];
  readonly homeOntology: string;
  readonly maxPageNesting: number;
}

/** `chosen` pages were asked for by name; a `sample` page that cannot be read is passed over. */
export interface Material {
  readonly chosen: readonly PageInput[];
  readonly sample: readonly PageInput[];
}

export interface Jobs {
  learn: { input: Material & { request: Omit<LearnRequest, 'pages'> }; output: WrapperTrial };
  test: { input: Material & { text: string }; output: WrapperTrial };
  check: { input: { text: string }; output: Wrapper };
  tree: { input: { page: PageInput }; output: PageTree };
}

type Task<Name extends keyof Jobs> = Setting & Jobs[Name]['input'];

/** Enough to judge a wrapper by eye. */
const SAMPLE_PAGES_SHOWN = 12;

export function learn(task: Task<'learn'>): Promise<Reply<WrapperTrial>> {
  return reply(async () => {
    const ontology = new OntologyTerms(task.ontologies, task.homeOntology);
    const { chosen, sample } = parse(task);
    const learned = await learnWrapper(task.request, [...chosen, ...sample], (page) =>
      embeddedIn(page, ontology),
    );
    const trial = tryWrapper(learned.text, [...chosen, ...shown(learned.text, sample)], ontology);
    return { ...trial, diagnostics: [...learned.diagnostics, ...trial.diagnostics] };
  });
}

export function test(task: Task<'test'>): Promise<Reply<WrapperTrial>> {
  return reply(() => {
    const { chosen, sample } = parse({ ...task, sample: shown(task.text, task.sample) });
    return tryWrapper(
      task.text,
      [...chosen, ...sample],
      new OntologyTerms(task.ontologies, task.homeOntology),
    );
  });
}

export function check({ text, ontologies, homeOntology }: Task<'check'>): Promise<Reply<Wrapper>> {
  return reply(() => {
    const wrapper = parseWrapper(text);
    mappingOf(wrapper, new OntologyTerms(ontologies, homeOntology));
    return wrapper;
  });
}

export function tree({ page, maxPageNesting }: Task<'tree'>): Promise<Reply<PageTree>> {
  return reply(() => treeOf(parsePage(page, maxPageNesting)));
}

async function reply<Value>(work: () => Value | Promise<Value>): Promise<Reply<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof Problem) return { kind: error.kind, message: error.message, ...error.details };
    throw error;
  }
}

function parse({ chosen, sample, maxPageNesting }: Material & Setting): { chosen: Page[]; sample: Page[] } {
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

function shown<Input extends { url: string }>(text: string, sample: readonly Input[]): Input[] {
  const wrapper = parseWrapper(text);
  return sample.filter(({ url }) => fitsUrl(wrapper, url)).slice(0, SAMPLE_PAGES_SHOWN);
}

async function embeddedIn(page: Page, ontology: OntologyTerms): Promise<readonly Triple[]> {
  const { embeddedExtractor } = await import('../extract/embedded/index.js');
  const result = await embeddedExtractor.page(page, {
    ontology,
    lessons: [],
    model: undefined,
    previousTriples: () => [],
    findingsOf: () => undefined,
    loadDocument: (url) => Promise.reject(new Problem('forbidden', `${url} is not fetched for a draft.`)),
  });
  return 'triples' in result ? result.triples : [];
}
