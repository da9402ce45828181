import type { PageContext, SitePassContext } from './extractor.js';
import type { SiteReading, ThingsFindings } from './things/index.js';
import { thingsExtractor } from './things/index.js';

/** Name it in `needs`. */
export const THINGS = thingsExtractor.name;

/** What `things` says of the page, which the extractors of shapes then leave out. Nothing where its facts are not kept. */
export function understoodOn(
  context: Pick<PageContext, 'findingsOf' | 'isChosen'>,
): ThingsFindings | undefined {
  const findings = context.findingsOf(thingsExtractor);
  return findings && context.isChosen(thingsExtractor) ? findings : undefined;
}

/** The same once the whole site is judged. Nothing if that has failed, and the earlier facts should stay. */
export function understoodOnSite(
  context: Pick<SitePassContext, 'findingsOf' | 'isChosen'>,
): SiteReading | undefined {
  return context.isChosen(thingsExtractor) ? context.findingsOf(thingsExtractor) : new Map();
}
