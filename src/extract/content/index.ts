/** The `content` extractor: a page's main text without its menus, adverts and footers. */

import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Triple } from '../../rdf/term.js';
import { iri, languageText, literal } from '../../rdf/term.js';
import { dcterms, xsd } from '../../rdf/vocabulary.js';
import type { Extractor } from '../extractor.js';
import type { Page } from '../page.js';
import { isDataFile } from '../page.js';
import type { Block, Content, Metadata } from './content.js';
import { mainShares } from './content.js';
import { scoreCues } from './cues.js';
import { metadataOf } from './metadata.js';
import type { ContentModel } from './model.js';
import { MOST_SCORED_BLOCKS, scoreBlocks, shippedModel } from './model.js';
import { contentOfPdf } from './pdf-content.js';
import { plainText } from './plain-text.js';
import { readableBlocks } from './readable.js';
import { selectBlocks } from './selection.js';
import { Survey } from './survey.js';
import type { SiteTemplate } from './template.js';
import { learnTemplate } from './template.js';

export type { Block, Content } from './content.js';
export type { BlockKind } from '../page-model/outline.js';

/** What a preview shows of a page. */
export interface ContentView extends Metadata {
  readonly blocks: readonly Pick<Block, 'kind' | 'text' | 'score' | 'isMain' | 'veto'>[];
}

/** A view is stored with every page, and the start of a block is enough to know it by. */
const SHOWN_LENGTH = 160;
/** Of a page too long to be scored. */
const SHOWN_BLOCKS = 1000;

export function contentOf(
  page: Page,
  template?: SiteTemplate,
  model: ContentModel = shippedModel(),
): Content {
  if (page.pdf) return contentOfPdf(page, page.pdf);
  const survey = new Survey(page, template);
  const cues = scoreCues(survey, model.cues);
  const blocks = selectBlocks(survey, scoreBlocks(survey, cues, model));
  const main = blocks.filter((block) => block.isMain);
  const body = main.filter((block) => block !== blocks[survey.headline]);
  const text = plainText(body.length > 0 ? body : main);
  const mainShareOf = mainShares(survey.regions, blocks);
  return {
    ...metadataOf(page, survey, text),
    blocks,
    text,
    markupCues: cues.ofPage,
    declaredTypes: [...survey.declarations.types],
    mainShareOf,
  };
}

export const contentExtractor: Extractor<Content, never, SiteTemplate> = {
  name: 'content',
  version: 4,
  ignoresOntology: true,

  learn: (sample) => ({ model: learnTemplate(sample.map((page) => new Survey(page))) }),

  page(page, { model }) {
    if (isDataFile(page)) return { triples: [] };
    const content = contentOf(page, model);
    const isHuge = !page.pdf && content.blocks.length > MOST_SCORED_BLOCKS;
    return {
      triples: describe(page, content),
      text: plainText(readableBlocks(content.blocks)),
      diagnostics: isHuge ? [hugePageNote(content)] : [],
      view: viewOf(
        isHuge || page.pdf ? { ...content, blocks: content.blocks.slice(0, SHOWN_BLOCKS) } : content,
      ),
      findings: content,
    };
  },
};

function hugePageNote({ blocks }: Content): Diagnostic {
  const message =
    `The page has ${blocks.length} blocks of text, too many to judge one by one, so all but its menus and ` +
    `its marked frame count as main content. A preview shows the first ${SHOWN_BLOCKS}.`;
  return { severity: 'info', code: 'too-many-blocks', message };
}

/** In Dublin Core, since in schema.org a page's URL often stands for the person or product that it shows. */
function describe(page: Page, { title, author, date, language }: Metadata): Triple[] {
  const subject = iri(page.url);
  const triples: Triple[] = [];
  if (title) triples.push([subject, dcterms('alternative'), languageText(title, language)]);
  for (const name of page.pdf?.authors ?? (author ? [author] : [])) {
    triples.push([subject, dcterms('creator'), literal(name)]);
  }
  if (date) triples.push([subject, dcterms('issued'), literal(date, xsd('date'))]);
  if (language) triples.push([subject, dcterms('language'), literal(language)]);
  return triples;
}

function viewOf({ title, author, date, language, blocks }: Content): ContentView {
  const shown = blocks.map(({ kind, text, score, isMain, veto }) => ({
    kind,
    text: text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH).toWellFormed()}…` : text,
    score: Math.round(score * 100) / 100,
    isMain,
    veto,
  }));
  return { title, author, date, language, blocks: shown };
}
