export type { AnalysedSentence, OpenRelation, TextEntity } from '../../language/index.js';
export { analyseEnglish } from '../../language/index.js';
