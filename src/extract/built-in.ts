import type { Extractor } from './extractor.js';

/** In the order in which they run. Each is loaded when a page first needs it. */
export const BUILT_IN_EXTRACTORS: Readonly<Record<string, () => Promise<Extractor>>> = {
  content: async () => (await import('./content/index.js')).contentExtractor,
  topics: async () => (await import('./topics/index.js')).topicsExtractor,
};
