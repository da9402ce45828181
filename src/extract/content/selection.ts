/** Turns the blocks' scores into the choice of which to keep. */
import type { Block } from './content.js';
import { linkDensityOf } from './outline.js';
import type { Survey } from './survey.js';

/** From this length on, a block said twice is a copy for another screen size, or a quoted post. */
export const COPY_WORDS = 12;
/** A page that is all frame, such as the shell of a script's page, has no content. */
const LEAST_SCORE = 0.15;
/** A listing may have a short line above it, such as its language or "Copy". */
const CAPTION_WORDS = 2;
const THRESHOLD_ROUNDS = 8;

export function selectBlocks(survey: Survey, scores: Float32Array): Block[] {
  const threshold = Math.max(LEAST_SCORE, keepingThreshold(survey, scores));
  let followsMain = false;
  const said = new Set<string>();
  return survey.blocks.map((block, row) => {
    const { element, kind, text } = block;
    const score = scores[row]!;
    let veto: Block['veto'] = survey.vetoes[row];
    // The labelled sets leave many long listings out, but code that the main text leads up to belongs to it.
    const isListing = kind === 'code' && followsMain;
    const isChosen = !veto && (score >= threshold || row === survey.headline || isListing);
    followsMain = isChosen || (followsMain && survey.wordings[row]!.words <= CAPTION_WORDS);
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
function keepingThreshold({ wordings }: Survey, scores: Float32Array): number {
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
