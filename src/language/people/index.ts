/**
 * The one reader of people's names. Its word lists are compromise's and others, through the lexicon; compromise's own
 * `people()` is slow to load, and loses a part of most names that are not English.
 */

export type { Author, AuthorRun } from './authors.js';
export { readAuthors, readPeople } from './authors.js';
export type { Likeness } from './likeness.js';
export { likenessToPerson } from './likeness.js';
export type { PersonName } from './person-name.js';
export { foldedWord, isGiven, isInitials, isParticle, readPersonName, titlesOf } from './person-name.js';
export { areTurned, givenNameFirst } from './name-order.js';
export { FOLDED_TITLES, TELLING_TITLE } from './name-words.js';
