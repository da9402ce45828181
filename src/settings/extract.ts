import { listOf, path, wholeNumber } from './setting.js';

/** Extractors walk the tree by recursion, and this much fits a worker's stack. */
const DEEPEST_NESTING = 5000;

export const EXTRACT_SETTINGS = {
  extractorModules: listOf(
    path('', "The operator's own extractors: ES modules whose default export is an extractor."),
  ),
  extractionWorkers: wholeNumber(
    0,
    'Worker processes that extract pages. 0 means one for each core, up to 8.',
    0,
    256,
  ),
  extractionTimeoutMs: wholeNumber(
    10_000,
    'How long the extraction of one page may take. The extractor at work is then stopped, and its earlier facts stay.',
  ),
  extractionMemoryMb: wholeNumber(
    768,
    'The heap of one extraction worker. An extractor that needs more is stopped.',
    64,
  ),
  maxPageNesting: wholeNumber(2000, "How deep a page's elements or JSON may nest.", 1, DEEPEST_NESTING),
  maxPageTriples: wholeNumber(100_000, 'How many triples one page may give.'),
};
