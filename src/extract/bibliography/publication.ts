/** What BibTeX and RIS have in common: each reader gives this, so the same work gives the same facts from both. */

import type { Diagnostic } from '../../problems/diagnostic.js';

/** A class of schema.org. */
export type PublicationType =
  | 'ScholarlyArticle'
  | 'Book'
  | 'Chapter'
  | 'Thesis'
  | 'Report'
  | 'Dataset'
  | 'SoftwareApplication'
  | 'CreativeWork';

export interface Contributor {
  readonly type: 'Person' | 'Organization';
  readonly name: string;
  readonly givenName?: string | undefined;
  readonly familyName?: string | undefined;
}

/** Its texts are as the file has them, and may hold markup. */
export interface Publication {
  /** Where the entry starts. */
  readonly line: number;
  readonly type: PublicationType;
  readonly title: string | undefined;
  readonly authors: readonly Contributor[];
  readonly editors: readonly Contributor[];
  /** The journal, proceedings or book that it is a part of. */
  readonly venue: string | undefined;
  readonly isInJournal: boolean;
  /** The year, month and day, or the first of them. */
  readonly date: readonly (string | undefined)[];
  readonly publisher: string | undefined;
  /** Where a thesis or report was written. */
  readonly institution: string | undefined;
  readonly volume: string | undefined;
  readonly number: string | undefined;
  readonly pages: string | undefined;
  readonly doi: string | undefined;
  readonly isbn: string | undefined;
  readonly issn: string | undefined;
  readonly url: string | undefined;
  readonly abstract: string | undefined;
  readonly keywords: readonly string[];
}

export interface Bibliography {
  readonly publications: readonly Publication[];
  readonly diagnostics: readonly Diagnostic[];
  /** The file ends inside an entry. */
  readonly isCutOff: boolean;
}

export function entryDropped(line: number, reason: string): Diagnostic {
  return { severity: 'warning', code: 'entry-dropped', message: `An entry was left out. ${reason}`, line };
}

export function valueDropped(line: number | undefined, message: string): Diagnostic {
  return { severity: 'warning', code: 'value-dropped', message, ...(line && { line }) };
}
