/** Facts from the wrappers that a provider has taught. Their code is loaded only for a provider that has some. */
import type { Extractor } from '../extractor.js';
import type { SiteHealth } from './health.js';

let loading: Promise<typeof import('./harvest.js')> | undefined;
const load = (): Promise<typeof import('./harvest.js')> => (loading ??= import('./harvest.js'));

export const wrappersExtractor: Extractor<unknown, unknown, SiteHealth> = {
  name: 'wrappers',
  version: 1,
  layer: 'stated',
  async learn(sample, context) {
    return context.lessons.length === 0 ? { model: undefined } : (await load()).checkSite(sample, context);
  },
  async page(page, context) {
    return context.lessons.length === 0 ? { triples: [] } : (await load()).harvestPage(page, context);
  },
};
