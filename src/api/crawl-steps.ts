import type { CrawlView } from './crawls.js';

/** What a crawl is doing in each of its steps, for progress reports. */
export const ACTIVITIES: Readonly<Record<CrawlView['step'], string>> = {
  index: 'Reading the index',
  pages: 'Harvesting',
  removal: 'Removing what has gone',
  extraction: 'Extracting kept pages',
  files: 'Reading linked metadata',
  sites: 'Reading whole sites',
  links: 'Linking and reasoning',
};
