/**
 * How much of a manual's navigation bars and footers is left in the text, and how much of its body is
 * kept, with and without the site's template: `npm run bench -- content manuals`. It is measured again
 * with the names and semantic tags removed, as on a site whose markup gives nothing away.
 */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { selectAll } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { contentOf, parsePage } from 'ontoloom';
import type { Block } from '../../dist/extract/content/index.js';
import { Survey } from '../../dist/extract/content/survey.js';
import { learnTemplate } from '../../dist/extract/content/template.js';
import { dataSetPath } from '../data-sets.js';

/** Where each manual's generator puts its frame. Only this measurement knows it. */
const FRAMES = {
  postgresql: '.navheader, .navfooter',
  python: '.mobile-nav, .related, .sphinxsidebar, .footer',
};
const SAMPLE = 16;

const lengthOf = (blocks: readonly Block[]) => blocks.reduce((sum, block) => sum + block.text.length, 1);

export function measureManuals(): void {
  for (const [manual, frame] of Object.entries(FRAMES)) {
    for (const isBare of [false, true]) measure(manual, frame, isBare);
  }
}

function measure(manual: string, frame: string, isBare: boolean): void {
  const folder = dataSetPath('manuals', manual);
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.html'))
    .sort();
  const read = (file: string) => {
    const page = parsePage({ url: `https://example.org/${file}`, body: readFileSync(join(folder, file)) });
    const inFrame = new Set(selectAll<AnyNode, Element>(`${frame}, :is(${frame}) *`, page.root));
    if (isBare) selectAll<AnyNode, Element>('body *', page.root).forEach(removeNames);
    return { page, inFrame };
  };
  const sample = files.filter((_, index) => index % Math.ceil(files.length / SAMPLE) === 0);
  const learned = learnTemplate(sample.map((file) => new Survey(read(file).page)));
  const tallies = [undefined, learned].map((template) => ({
    template,
    dirtyPages: 0,
    frameBlocks: 0,
    bodyKept: 0,
  }));

  for (const file of files) {
    const { page, inFrame } = read(file);
    for (const tally of tallies) {
      const { blocks } = contentOf(page, tally.template);
      const left = blocks.filter((block) => block.isMain && inFrame.has(block.element));
      const body = blocks.filter((block) => !inFrame.has(block.element));
      tally.dirtyPages += +(left.length > 0);
      tally.frameBlocks += left.length;
      tally.bodyKept += lengthOf(body.filter((block) => block.isMain)) / lengthOf(body) / files.length;
    }
  }
  for (const { template, dirtyPages, frameBlocks, bodyKept } of tallies) {
    const name = `${manual}${isBare ? ' without names' : ''}, ${template ? 'with its template' : 'page by page'}`;
    const frames = `${frameBlocks} blocks of the frame left, on ${dirtyPages} of ${files.length} pages`;
    console.log(`${name}: ${frames}; ${(bodyKept * 100).toFixed(1)}% of a page's body kept`);
  }
}

function removeNames(element: Element): void {
  for (const name of ['class', 'id', 'role']) delete element.attribs[name];
  if (/^(?:nav|aside|header|footer|main|article)$/.test(element.name)) element.name = 'div';
}
