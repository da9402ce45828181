/** The `topics` extractor: gives a page its type, and the topics that the operator has taught. */
import type { Extractor } from '../extractor.js';

export const topicsExtractor: Extractor = {
  name: 'topics',
  version: 1,
  needs: ['content'],
  page: () => ({ triples: [] }),
};
