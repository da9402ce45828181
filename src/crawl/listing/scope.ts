/** Links to these are not worth a request, nor a place among the pages that discovery may find. */
const FILE =
  /\.(?:pdf|jpe?g|png|gif|svg|webp|ico|css|js|zip|gz|tgz|bz2|xz|mp[34]|avi|mov|docx?|xlsx?|pptx?|epub)$/i;

/** Tells whether a URL lies at or under a site's address. `/docs/index.html` and `/docs` both mean `/docs/`. */
export function scopeOf(address: string): (url: string) => boolean {
  const { origin, pathname } = new URL(address);
  const folder = pathname.replace(/\/(?:[^/]*\.[a-z][a-z\d]*)?$/i, '');
  return (candidate) => {
    const url = new URL(candidate);
    return url.origin === origin && `${url.pathname}/`.startsWith(`${folder}/`) && !FILE.test(url.pathname);
  };
}
