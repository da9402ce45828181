/** Which pages a crawl must add to a site's sample, so that a wrapper for a small part of the site is verified too. */

import { parseDocument } from 'yaml';
import { percentEncoded } from '../../text/url-pattern.js';
import type { Lesson } from '../extractor.js';

/** Patterns for whole URLs, in which `*` stands for anything. They may match more than the wrappers do. */
export function watchedPatternsOf(lessons: readonly Lesson[]): string[] {
  const patterns = lessons.map(({ text }) =>
    parseDocument(text, { uniqueKeys: false }).getIn(['pages', 'url']),
  );
  const narrow = patterns.filter(
    (pattern): pattern is string => typeof pattern === 'string' && !/^\/?\*$/.test(pattern),
  );
  return [
    ...new Set(narrow.map((pattern) => percentEncoded(pattern.startsWith('/') ? `*${pattern}` : pattern))),
  ];
}
