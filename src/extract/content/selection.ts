/** Turns the blocks' scores into the choice of which to keep. */
import type { Block } from './content.js';
import { linkDensityOf } from './outline.js';
import type { Survey } from './survey.js';

/** From this length on, a block said twice is a copy for another screen size, or a quoted post. */
export const COPY_WORDS = 12;
const THRESHOLD_ROUNDS = 8;

export function selectBlocks(survey: Survey, scores: Float32Array): Block[] {
  const threshold = keepingThreshold(survey, scores);
  const said = new Set<string>();
  return survey.blocks.map((block, row) => {
    const { element, kind, text } = block;
    const score = scores[row]!;
    let veto: Block['veto'] = survey.vetoes[row];
    const isChosen = !veto && (score >= threshold || row === survey.headline);
    // In lists, tables and code a repeat has a meaning of its own.
    if (isChosen && survey.wordings[row]!.words >= COPY_WORDS && (kind === 'paragraph' || kind === 'quote')) {
      if (said.has(text)) veto = 'copy';
      said.add(text);
    }
    return { element, kind, text, linkDensity: linkDensityOf(block), score, isMain: isChosen && !veto, veto };
  });
}

/**
 * To get the best expected F1, one keeps what scores over half of that F1 (Lipton et al. 2014). So a
 * page on which the model doubts everything still gives its best part.
 */
export function keepingThreshold({ wordings }: Survey, scores: Float32Array): number {
  const expected = scores.reduce((sum, score, row) => sum + score * wordings[row]!.words, 0);
  let threshold = 0;
  for (let round = 0; round < THRESHOLD_ROUNDS; round++) {
    let kept = 0;
    let hits = 0;
    for (let row = 0; row < scores.length; row++) {
      if (scores[row]! < threshold) continue;
      kept += wordings[row]!.words;
      hits += scores[row]! * wordings[row]!.words;
    }
    threshold = hits / (kept + expected || 1);
  }
  return threshold;
}
