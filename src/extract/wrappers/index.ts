/** Facts from the wrappers that a provider has taught. Their code is loaded only for a provider that has some. */
import type { Extractor } from '../extractor.js';
import type { SiteHealth } from './health.js';

let harvest: typeof import('./harvest.js') | undefined;

export const wrappersExtractor: Extractor<unknown, unknown, SiteHealth> = {
  name: 'wrappers',
  version: 1,
  layer: 'stated',
  async learn(sample, context) {
    if (context.lessons.length === 0) return { model: undefined };
    harvest ??= await import('./harvest.js');
    return harvest.checkSite(sample, context);
  },
  async page(page, context) {
    if (context.lessons.length === 0) return { triples: [] };
    harvest ??= await import('./harvest.js');
    return harvest.runWrappers(page, context);
  },
};
