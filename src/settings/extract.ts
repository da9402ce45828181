import { listOf, path } from './setting.js';

export const EXTRACT_SETTINGS = {
  extractorModules: listOf(
    path('', "The operator's own extractors: ES modules whose default export is an extractor."),
  ),
};
