/** How many of a group's entries must show something for it to count. */

export const MOST = 0.6;
/** Enough where only some can show it, as when a word list knows only some of the values of a field. */
export const SOME = 0.3;
/** A field that fewer entries have is rare. */
export const RARE = 0.2;
