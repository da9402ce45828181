/** Something that was dropped, repaired or noticed, in words that the page's provider can act on. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning' | 'info';
  /** Names the kind of finding, in kebab-case, such as `json-repaired`. */
  readonly code: string;
  readonly message: string;
  readonly extractor?: string;
  /** Where in the document, counting from 1. */
  readonly line?: number;
  readonly column?: number;
}
