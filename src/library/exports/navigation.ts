export type { Correction, MadeCorrection } from '../../api/corrections.js';
export type { NavigationSummary } from '../../extract/navigation/index.js';
export { navigationExtractor, navigationOf, parentsOf } from '../../extract/navigation/index.js';
