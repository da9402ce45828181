/** Shows what one page would yield, by the same path as in a crawl, and stores nothing. */

import type { Preview, PreviewRequest } from '../api/crawls.js';
import type { MetadataLink } from '../extract/metadata-links.js';
import type { PageInput } from '../extract/page.js';
import type { SiteModels } from '../extract/pipeline/jobs.js';
import { viewsOf } from '../extract/pipeline/jobs.js';
import type { Diagnostic } from '../problems/diagnostic.js';
import { Problem, requireKnown } from '../problems/problem.js';
import { unpackTriples } from '../rdf/packed-graph.js';
import type { Provider } from '../store/providers.js';
import { siteAt } from '../store/sites.js';
import { PoliteFetcher } from './fetching/polite-fetcher.js';
import { asHarvested } from './pages/extract-page.js';
import { fetchPage } from './pages/fetch-page.js';
import { withChosenLinks } from './pages/linked-file.js';
import type { WorkerParts } from './pages/page-worker.js';
import { renderPage } from './pages/render-page.js';
import { profileOf } from './profile.js';

type PreviewContext = WorkerParts & { readonly signal: AbortSignal };

/** The address of pasted HTML that was given none. */
const NO_ADDRESS = 'https://example.org/preview';

export async function preview(
  context: PreviewContext,
  { url = NO_ADDRESS, html, ontology, extractors }: PreviewRequest,
  provider: Provider | undefined,
): Promise<Preview> {
  const { database, extraction, ontologies, signal } = context;
  if (ontology) requireKnown('ontology', [ontology], await ontologies.outlines());
  if (extractors) requireKnown('extractor', extractors, await extraction.extractors());
  const choices = {
    ontology: ontology ?? provider?.ontology,
    extractors: extractors ?? provider?.extractors,
  };
  const profile = await profileOf(context, { id: provider?.id, ...choices });

  const { page, diagnostics } =
    html === undefined ? await fetchOrThrow(context, url, provider) : pasted(context, url, html);
  const site =
    provider && (await siteAt(database, { providerId: provider.id, origin: new URL(page.url).origin }));
  const job = { page, models: JSON.parse(site?.models ?? '{}') as SiteModels, previous: {} };
  const read = withChosenLinks(
    await extraction.page(job, profile, signal),
    page,
    context.settings.maxLinkedFiles,
  );
  const outcome = asHarvested(read, page, provider);
  return {
    url: page.url,
    title: outcome.title,
    graphs: outcome.outputs.flatMap(({ graph, ...source }) =>
      graph === 'keep' || graph.size === 0 ? [] : [{ ...source, triples: unpackTriples(graph) }],
    ),
    text: outcome.text,
    views: viewsOf(outcome),
    diagnostics: [...diagnostics, ...outcome.diagnostics, ...outcome.metadataLinks.map(noteOn)],
  };
}

/** A preview does not wait for them, since each takes its turn at the host. */
function noteOn({ url }: MetadataLink): Diagnostic {
  return {
    severity: 'info',
    code: 'linked-file',
    message: `It links the metadata file ${url}. Preview that for its facts.`,
  };
}

interface Input {
  readonly page: PageInput;
  readonly diagnostics: readonly Diagnostic[];
}

async function fetchOrThrow(
  context: PreviewContext,
  url: string,
  provider: Provider | undefined,
): Promise<Input> {
  const polite = new PoliteFetcher(context, context.signal);
  const served = await fetchPage(polite, url);
  const fetched = provider?.render ? await renderPage({ ...context, polite }, served, false) : served;
  if (fetched.kind === 'body') return fetched;
  const [{ code, message } = { code: '', message: `${url} gave no page.` }] = fetched.diagnostics;
  throw new Problem(code === 'address-refused' ? 'forbidden' : 'upstream-failed', message, { code });
}

function pasted({ settings }: PreviewContext, url: string, html: string): Input {
  if (Buffer.byteLength(html) > settings.maxPageBytes) {
    throw new Problem('too-large', `The HTML is larger than ${settings.maxPageBytes} bytes (maxPageBytes).`);
  }
  return { page: { url, body: html, contentType: 'text/html' }, diagnostics: [] };
}
