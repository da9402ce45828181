/**
 * The labelled pages are large and thick with class names, but many sites are a few plain paragraphs.
 * This cuts a labelled page down to such a one, so that the model meets them in training.
 */

import type { ChildNode } from 'domhandler';
import { Document, Element, isTag, isText, Text } from 'domhandler';
import { appendChild } from 'domutils';
import { Survey } from '../../../dist/extract/content/survey.js';
import type { Page } from '../../../dist/extract/page.js';
import type { LabelledPage } from './cue-training.js';
import { labelBlocks } from './labels.js';

/** Made-up pages count for less than real ones. */
const WEIGHT = 0.3;

export function smallPage(
  page: Page,
  { site, survey, targets }: LabelledPage,
  random: () => number,
): LabelledPage {
  const upTo = (most: number) => Math.floor(random() * (most + 1));
  const rows = [...targets.keys()];
  const allMain = rows.filter((row) => targets[row]! > 0.5);
  const start = upTo(Math.max(0, allMain.length - 12));
  const main = allMain.slice(start, start + 1 + upTo(12));
  const hasFrame = random() < 0.65;
  const menu = rows
    .filter((row) => row < allMain[0]! && survey.blocks[row]!.links > 0)
    .slice(0, hasFrame ? upTo(8) : 0);
  const footer = hasFrame ? rows.filter((row) => row > allMain.at(-1)!).slice(-1 - upTo(3)) : [];
  const hasNames = random() < 0.4;
  const isAside = survey.inherit(
    0,
    (inside, { element }) => inside || +/^(?:aside|footer)$/.test(element.name),
  );
  const asides = rows.filter(
    (row) =>
      targets[row] === 0 &&
      survey.prose.between(row, row + 1) + +!!survey.vetoes[row] > 0 &&
      (hasNames || isAside[survey.blocks[row]!.region.index]),
  );
  const noise = hasFrame ? asides.filter(() => random() < 3 / asides.length) : [];
  const kept = new Set([...noise, ...menu, survey.headline, ...main, ...footer]);

  const keptBlocks = survey.sums((row) => +kept.has(row));
  const elements = new Set(
    survey.regions.filter((region) => keptBlocks.within(region) > 0).map(({ element }) => element),
  );
  const root = new Document([]);
  const copy = (node: ChildNode, parent: Document | Element): void => {
    if (isText(node)) appendChild(parent, new Text(node.data));
    if (!isTag(node) || !(elements.has(node) || node.name === 'br')) return;
    // Without its classes, a wrapper would not have been written.
    const isWrapper =
      !hasNames && node.name === 'div' && !node.children.some((child) => isText(child) && child.data.trim());
    const { href } = node.attribs;
    const element = isWrapper
      ? parent
      : new Element(node.name, hasNames ? node.attribs : href ? { href } : {}, []);
    if (element !== parent) appendChild(parent, element as Element);
    for (const child of node.children) copy(child, element);
  };
  for (const child of page.root.children) copy(child, root);

  const small = new Survey({ ...page, url: 'https://example.org/page.html', root });
  const text = main.map((row) => survey.blocks[row]!.text).join('\n');
  const labels = labelBlocks(small.blocks, { text });
  return {
    site,
    survey: small,
    targets: labels.targets,
    weights: labels.weights.map((weight) => weight * WEIGHT),
  };
}
