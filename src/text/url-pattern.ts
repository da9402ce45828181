/** Patterns in which `*` stands for anything. Each piece is taken at its first place, so none can backtrack. */

/** A pattern that starts with `/` is compared with the path and query, and any other with the whole URL. */
export function urlMatcher(pattern: string): (url: URL) => boolean {
  const pieces = withCapitalEscapes(percentEncoded(pattern)).split('*');
  return ({ href, pathname, search }) =>
    fitsPieces(pieces, withCapitalEscapes(pattern.startsWith('/') ? pathname + search : href));
}

/** `pieces` is what stands between a pattern's wildcards. */
export function fitsPieces(pieces: readonly string[], target: string): boolean {
  const first = pieces[0]!;
  const last = pieces.at(-1)!;
  if (pieces.length === 1) return target === first;
  if (!target.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const found = target.indexOf(piece, position);
    if (found === -1) return false;
    position = found + piece.length;
  }
  return target.length - last.length >= position && target.endsWith(last);
}

/** Addresses are percent-encoded, and people type patterns as they read them. */
export function percentEncoded(pattern: string): string {
  return pattern.toWellFormed().replace(/[^!-~]+/g, encodeURIComponent);
}

function withCapitalEscapes(text: string): string {
  return text.replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase());
}
