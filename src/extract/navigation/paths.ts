/** The spellings of a page's path. */

/** Without a final slash, or the name of a folder's index file. */
export function keyOf(path: string): string {
  return path.replace(/\/(?:index\.(?:s?html?|php)|(?:index|default)\.aspx?)?(?=\?|$)/i, '');
}

/** `/people` may be served by `/people.html`. */
export function stemOf(key: string): string {
  return key.replace(/\.(?:s?html?|php|aspx?)$/i, '');
}
