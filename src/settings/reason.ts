import { wholeNumber } from './setting.js';

export const REASON_SETTINGS = {
  maxSameIndividuals: wholeNumber(
    100,
    'The most individuals that keys and functional properties may make one. A value that more of them share identifies nobody, and is reported.',
  ),
  maxTriplesPerRule: wholeNumber(
    1_000_000,
    'The most triples that one rule with several premises, such as a transitive property, may add. A rule that reaches it is stopped and reported.',
  ),
};
