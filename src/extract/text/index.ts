/** The `text` extractor: facts from the English sentences of a page's main content. */

import { readNamingSentences } from '../../language/analysis/sentences.js';
import { lengthOf, proseOf } from '../../language/prose.js';
import { statementsOf } from '../../language/statements/statements.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { BlockKind, Content } from '../content/index.js';
import { contentExtractor } from '../content/index.js';
import type { Extractor } from '../extractor.js';
import { taughtFacts } from './lessons.js';
import { PageGraph } from './page-graph.js';
import { PageNames } from './page-names.js';
import type { TextSummary } from './site-graph.js';
import { siteGraph } from './site-graph.js';

/** Headings are no sentences, and quotations are someone else's. */
const PROSE_KINDS = new Set<BlockKind>(['paragraph', 'list-item', 'cell', 'caption']);
/** A book's worth, which takes under a second. */
const MOST_CHARACTERS = 500_000;
/** Enough to find a paragraph by. */
const QUOTED_LENGTH = 60;
const MOST_QUOTED = 3;

export const textExtractor: Extractor<never, TextSummary> = {
  name: 'text',
  version: 6,
  ignoresOntology: true,
  needs: [contentExtractor.name],

  page(page, context) {
    const content = context.findingsOf(contentExtractor);
    const { paragraphs, diagnostics } = paragraphsOf(content);
    if (paragraphs.length === 0) return { triples: [], diagnostics };

    const sentences = readNamingSentences(paragraphs);
    const statements = statementsOf(sentences);
    const graph = new PageGraph(page.url, new PageNames(sentences, statements, content?.title ?? ''));
    for (const statement of statements) graph.addStatement(statement);
    for (const fact of taughtFacts(sentences, context.lessons)) graph.addTaught(fact);
    return { ...graph.finish(), diagnostics };
  },

  site: (summaries, { origin }) => siteGraph(summaries, origin),
};

function paragraphsOf(content: Content | undefined): {
  paragraphs: readonly string[];
  diagnostics: Diagnostic[];
} {
  const blocks = content?.blocks.filter((block) => block.isMain && PROSE_KINDS.has(block.kind)) ?? [];
  const { paragraphs, foreign } = proseOf(
    blocks.flatMap(({ text }) => (text.includes('\n') ? text.split('\n') : text)),
  );
  const diagnostics: Diagnostic[] = [];
  if (foreign.length > 0) {
    const what = paragraphs.length === 0 ? 'The text does' : subjectFor(foreign);
    const message = `${what} not read as English, and facts are read from English sentences only.`;
    diagnostics.push({ severity: 'info', code: 'not-english', message });
  }
  if (lengthOf(paragraphs) <= MOST_CHARACTERS) return { paragraphs, diagnostics };
  const message = `Facts were read from the first ${MOST_CHARACTERS} characters of the prose only. Split the page.`;
  diagnostics.push({ severity: 'warning', code: 'text-too-long', message });
  return { paragraphs: paragraphs.join('\n').slice(0, MOST_CHARACTERS).split('\n'), diagnostics };
}

function subjectFor(paragraphs: readonly string[]): string {
  const quoted = paragraphs
    .slice(0, MOST_QUOTED)
    .map(
      (text) => `"${text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH).toWellFormed()}…` : text}"`,
    )
    .join(', ');
  if (paragraphs.length === 1) return `The paragraph ${quoted} does`;
  const rest = paragraphs.length - MOST_QUOTED;
  return `The paragraphs ${quoted}${rest > 0 ? ` and ${rest} more` : ''} do`;
}
