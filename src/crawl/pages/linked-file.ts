/** The metadata files that a page links: which of them count, and how their replies are read. */

import type { MetadataLink } from '../../extract/metadata-links.js';
import { isBibliography } from '../../extract/metadata-links.js';
import { dataTypeOf } from '../../extract/page-format.js';
import type { PageOutcome } from '../../extract/pipeline/jobs.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { KeptBody } from '../../store/bodies.js';
import { diagnosticsIn } from '../../store/crawls.js';
import type { PageRow } from '../../store/pages.js';
import { isHtml, isRssFeed, rdfTypeIn } from '../fetching/rdf-content.js';
import { textOf } from '../fetching/reply.js';
import { pageUrlOf } from '../listing/entries.js';
import type { Fetched } from './fetch-page.js';

export function metadataLinksOf({ metadataLinks }: Pick<PageRow, 'metadataLinks'>): MetadataLink[] {
  return JSON.parse(metadataLinks ?? '[]') as MetadataLink[];
}

/** `www.` makes no other host. */
export function hostOf(url: string): string {
  return new URL(url).host.replace(/^www\./, '');
}

/** Adds the links of the `Link` header to those of the page, takes each URL once, and applies the limit. */
export function withChosenLinks(
  outcome: PageOutcome,
  input: Pick<KeptBody, 'url' | 'headerLinks'>,
  limit: number,
): PageOutcome {
  if (outcome.failed || (!input.headerLinks && outcome.metadataLinks.length === 0)) return outcome;
  const all = [...metadataLinksOf({ metadataLinks: input.headerLinks ?? null }), ...outcome.metadataLinks];
  // A bibliography on another host is seldom the provider's, so it must not use up the limit.
  const isForeign = ({ url, type }: MetadataLink): boolean =>
    isBibliography(type) && hostOf(url) !== hostOf(input.url);
  const weaknessOf = (link: MetadataLink): number =>
    isForeign(link) ? 2 : Number(isBibliography(link.type));

  const chosen = new Map<string, MetadataLink>();
  for (const { url: written, type } of all.sort((one, other) => weaknessOf(one) - weaknessOf(other))) {
    const address = pageUrlOf(written);
    // The page's own URL, asked for in another type, is another document. A fragment keeps the two apart.
    const url = address === input.url ? type && `${address}#metadata` : address;
    if (url && !chosen.get(url)?.type) chosen.set(url, { url, type });
  }
  const links = [...chosen.values()];
  const count = links.filter((link) => !isForeign(link)).length;
  const message = `It links ${count} metadata files, and only the first ${limit} are read (maxLinkedFiles).`;
  const notes: Diagnostic[] = count > limit ? [{ severity: 'warning', code: 'too-many-links', message }] : [];
  return {
    ...outcome,
    metadataLinks: links.slice(0, limit),
    diagnostics: [...outcome.diagnostics, ...notes],
  };
}

/** A linked file is read only as RDF or a bibliography. Anything else in the place of one may be an outage's notice. */
export function asMetadata(fetched: Fetched, file: Pick<PageRow, 'linkedAs' | 'factCount'>): Fetched {
  if (fetched.kind !== 'body') return fetched;
  const { url, body, contentType = '' } = fetched.page;
  const text = textOf(body, contentType);
  const promised = isBibliography(file.linkedAs) && body.length > 0 ? file.linkedAs : undefined;
  const type =
    isHtml(text) || isRssFeed(text) ? undefined : (dataTypeOf(contentType) ?? rdfTypeIn(text) ?? promised);
  if (type) return { ...fetched, page: { url, body, contentType: contentType.replace(/^[^;]*/, type) } };

  const hasFacts = file.factCount > 0;
  const message = `${url} is linked as metadata, but gave no RDF, BibTeX or RIS${isRssFeed(text) ? ': it is a feed' : ''}.`;
  return {
    kind: hasFacts ? 'failed' : 'excluded',
    httpStatus: fetched.httpStatus,
    diagnostics: [{ severity: hasFacts ? 'error' : 'warning', code: 'not-metadata', message }],
  };
}

/** Why a linked file gave nothing at its last visit, for the pages that link it and for the crawl. */
export function troubleWith(file: PageRow): Diagnostic[] {
  const all = diagnosticsIn(file.fetchDiagnostics, file.extractionDiagnostics);
  const hasFailed = ['failed', 'gone', 'skipped'].includes(file.outcome) || file.incomplete === 1;
  const cause = hasFailed && (all.find(({ severity }) => severity === 'error') ?? all[0]);
  if (!cause) return [];
  const message = `The linked file ${file.url} was not read${file.factCount > 0 ? ', and its earlier facts stay' : ''}. ${cause.message}`;
  return [{ severity: 'warning', code: 'linked-file-failed', message }];
}
