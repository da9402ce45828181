/** The `embedded` extractor: the data that a page carries in a standard syntax. Each reader loads at need. */

import type { Element } from 'domhandler';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import { repairTriples } from '../../rdf/repair.js';
import type { Triple } from '../../rdf/term.js';
import type { Extractor, Facts, LoadDocument } from '../extractor.js';
import { textOf } from '../page-model/text.js';
import type { Page } from '../page.js';
import { closest } from '../tree.js';
import { isClosedToPages, withoutClosedTerms } from '../trust.js';
import { readDocument } from './documents.js';
import { harmonise } from './harmonise.js';
import { CONTEXT_UNAVAILABLE, isJsonLdScript } from './json-ld-script.js';
import { readMetaTags } from './meta-tags.js';
import { readMicrodata } from './microdata.js';
import { isRoot } from './microformats-classes.js';
import { withoutMarkupNoise } from './rdfa-noise.js';

/** Its findings are the triples, still with their blank nodes. */
export const embeddedExtractor: Extractor<readonly Triple[]> = {
  name: 'embedded',
  version: 4,
  ignoresOntology: true,
  layer: 'stated',
  async page(page, context) {
    if (page.kind === 'bibliography') {
      const facts = await (await import('../bibliography/index.js')).readBibliography(page, context);
      return { ...facts, findings: facts.triples };
    }
    const loadDocument: LoadDocument = (url) => context.loadDocument(url);
    const isFile = page.kind === 'rdf';
    const parts = isFile
      ? [await readDocument(page, loadDocument, context.previousTriples().length > 0)]
      : await readMarkup(page, loadDocument);
    const read = {
      triples: parts.flatMap((part) => part.triples),
      diagnostics: parts.flatMap((part) => part.diagnostics ?? []),
    };
    const { diagnostics = [], ...facts } = harmonise(
      read,
      page,
      isFile && page.mediaType !== RDF_MEDIA_TYPES.jsonld,
    );
    const provisional = diagnostics.some(({ code }) => code === CONTEXT_UNAVAILABLE);
    if (provisional && context.previousTriples().length > 0) return { keep: true, diagnostics };

    const repaired = repairTriples(facts.triples);
    const { triples, diagnostics: refusals } = withoutClosedTerms(repaired.triples, isClosedToPages);
    return {
      triples,
      findings: triples,
      provisional,
      diagnostics: [...diagnostics, ...repaired.diagnostics, ...refusals],
    };
  },
};

async function readMarkup(page: Page, loadDocument: LoadDocument): Promise<Facts[]> {
  const elements = page.elements;
  const metaTags = readMetaTags(page);
  const parts: Facts[] = [metaTags, readMicrodata(page, textOf)];

  const scripts = elements.filter(isJsonLdScript);
  if (scripts.length > 0) {
    const { readJsonLdBlocks } = await import('./json-ld-blocks.js');
    parts.push(await readJsonLdBlocks(scripts, page, loadDocument, page.kind === 'html'));
  }
  if (elements.some((element) => hasRdfa(element) && !metaTags.elements.has(element))) {
    const { readRdfa } = await import('./rdfa.js');
    parts.push(withoutMarkupNoise(readRdfa(page, metaTags.elements)));
  }
  const roots = elements.filter((element) => isRoot(element) && !closest(element.parent, isRoot));
  if (roots.length > 0) {
    const { readMicroformats } = await import('./microformats.js');
    parts.push(readMicroformats(roots, page));
  }
  return parts;
}

/** `rel` is plain HTML too, so alone it counts only with a prefixed name. */
function hasRdfa({ attribs }: Element): boolean {
  if ((attribs.property ?? attribs.typeof ?? attribs.about ?? attribs.vocab) !== undefined) return true;
  return /\w:\w/.test(attribs.rel ?? attribs.rev ?? '');
}
