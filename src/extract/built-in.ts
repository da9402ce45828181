import { contentExtractor } from './content/index.js';
import type { Extractor } from './extractor.js';

export const BUILT_IN_EXTRACTORS: readonly Extractor[] = [contentExtractor];
