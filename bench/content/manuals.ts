/**
 * How much of a manual's navigation bars and footers is left in the text, and how much of its body is
 * kept, with and without the site's template: `npm run bench -- content manuals`.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { selectAll } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { contentOf, parsePage } from 'ontoloom';
import { Survey } from '../../dist/extract/content/survey.js';
import { learnTemplate } from '../../dist/extract/content/template.js';
import { dataSetPath } from '../data-sets.js';

/** Where each manual's generator puts its frame. Only this measurement knows it. */
const FRAMES = {
  postgresql: '.navheader, .navfooter',
  python: '.mobile-nav, .related, .sphinxsidebar, .footer',
};
const SAMPLE = 16;

export function measureManuals(): void {
  for (const [manual, frame] of Object.entries(FRAMES)) {
    const folder = dataSetPath('manuals', manual);
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.html'))
      .sort();
    const read = (file: string) =>
      parsePage({ url: `https://example.org/${file}`, body: readFileSync(join(folder, file)) });
    const sample = files.filter((_, index) => index % Math.ceil(files.length / SAMPLE) === 0);
    const templates = {
      alone: undefined,
      'with template': learnTemplate(sample.map((file) => new Survey(read(file)))),
    };

    const tallies = Object.entries(templates).map(([name, template]) => ({
      name,
      template,
      dirtyPages: 0,
      frameBlocks: 0,
      bodyKept: 0,
    }));
    for (const file of files) {
      const page = read(file);
      const inFrame = new Set(selectAll<AnyNode, Element>(`${frame}, :is(${frame}) *`, page.root));
      for (const tally of tallies) {
        const { blocks } = contentOf(page, tally.template);
        const left = blocks.filter((block) => block.isMain && inFrame.has(block.element));
        const body = blocks.filter((block) => !inFrame.has(block.element));
        const lengthOf = (some: typeof body) => some.reduce((sum, block) => sum + block.text.length, 1);
        tally.dirtyPages += +(left.length > 0);
        tally.frameBlocks += left.length;
        tally.bodyKept += lengthOf(body.filter((block) => block.isMain)) / lengthOf(body) / files.length;
      }
    }
    for (const { name, dirtyPages, frameBlocks, bodyKept } of tallies) {
      const frames = `${frameBlocks} blocks of the frame left, on ${dirtyPages} of ${files.length} pages`;
      console.log(`${manual}, ${name}: ${frames}; ${(bodyKept * 100).toFixed(1)}% of a page's body kept`);
    }
  }
}
