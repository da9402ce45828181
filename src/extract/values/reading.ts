import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Literal } from '../../rdf/term.js';

/** What a piece of text turned out to be. */
export interface Reading {
  readonly kind: 'text' | 'number' | 'price' | 'quantity' | 'date';
  /** For a price or a quantity, the amount alone. */
  readonly literal: Literal;
  /** A price's ISO 4217 code, unless its sign is shared and the locale does not tell whose it is. */
  readonly currency?: string;
  /** A quantity's unit or a price's sign, as written. */
  readonly unit?: string;
  /** Set on text that could be read in more than one way. */
  readonly diagnostic?: Diagnostic;
}

/** How a page writes numbers and dates. What is not known is left out, and never guessed. */
export interface Conventions {
  readonly locale?: string;
  readonly decimalMark?: '.' | ',';
  readonly dayFirst?: boolean;
}

export interface Ambiguity {
  /** Completes the sentence "The text …". */
  readonly ambiguous: string;
}
