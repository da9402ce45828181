/** What a page's declared types and its address say about the kind of page that it is. */
const DECLARED = {
  declaredArticle: /article|blogposting|recipe/,
  declaredProduct: /^product|offer/,
  declaredCollection: /collection|itemlist/,
  declaredDiscussion: /discussion|qapage/,
};

const ADDRESSED = {
  discussionAddress:
    /forum|discuss|showthread|viewtopic|(?:^|\/)(?:community|boards?|threads?|topic|questions|comments|t)[./]/i,
  productAddress: /\/(?:products?|p|dp|item)\//i,
  collectionAddress: /collection|categor|\/(?:c|shop|tags?)\//i,
  manualAddress: /doc|manual|reference|wiki|\bapi\b/i,
};

export type Signs = Readonly<Record<keyof typeof DECLARED | keyof typeof ADDRESSED, boolean>>;

export function signsOf(url: URL, types: ReadonlySet<string>): Signs {
  const declared = Object.entries(DECLARED).map(([sign, pattern]) => [
    sign,
    [...types].some((type) => pattern.test(type)),
  ]);
  const addressed = Object.entries(ADDRESSED).map(([sign, pattern]) => [
    sign,
    pattern.test(url.host + url.pathname),
  ]);
  return Object.fromEntries([...declared, ...addressed]) as Signs;
}
