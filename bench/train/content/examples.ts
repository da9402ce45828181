import { Survey } from '../../../dist/extract/content/survey.js';
import type { Page } from '../../../dist/extract/page.js';
import { seededRandom } from '../../../dist/language/topics/random.js';
import type { GoldPage } from '../../content/pages.js';
import type { LabelledPage } from './cue-training.js';
import { labelBlocks } from './labels.js';
import { smallPage } from './small-pages.js';

/** What one labelled page teaches: itself and, where its whole text is known, two small pages cut from it. */
export function examplesOf(page: Page, gold: GoldPage): LabelledPage[] {
  const survey = new Survey(page);
  const whole = { site: gold.site, type: gold.type, survey, ...labelBlocks(survey.blocks, gold) };
  if (!whole.weights.some((weight) => weight > 0)) return [];
  if (!gold.text) return [whole];
  const random = seededRandom(gold.text.length);
  return [whole, smallPage(page, whole, random), smallPage(page, whole, random)];
}
