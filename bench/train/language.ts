/** Rebuilds every model in `data/language`: `npm run build && npx tsx bench/train/language.ts`. */

import { writeModel } from './language/files.js';
import { buildLexicon } from './language/lexicon.js';
import { trainNames } from './language/names.js';
import { attachmentScores, trainParser } from './language/parser.js';
import { tagAccuracy, trainHeldOutTagger, trainTagger } from './language/tagger.js';
import { readTreebank } from './language/treebank.js';

// Each step reads the files that the steps before it wrote.
const treebank = readTreebank('train');
buildLexicon(treebank);
writeModel('tagger', trainTagger(treebank));
const tagHeldOut = trainHeldOutTagger(treebank);
writeModel('names', trainNames(tagHeldOut));
const parser = trainParser(treebank, tagHeldOut);
writeModel('parser-moves', parser.moves);
writeModel('parser-labels', parser.labels);

const development = readTreebank('dev');
console.log('On the development split:', {
  tags: tagAccuracy(development),
  ...attachmentScores(development),
});
