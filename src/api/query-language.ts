const LEADING_COMMENTS = /^(?:\s|(?:#|\/\/).*|\/\*[^]*?\*\/)*/;

/** Tells a client whether a query goes to `/flogic` or to `/sparql`. */
export function isFLogic(query: string): boolean {
  return /^(?:FORALL\b|<-)/i.test(query.replace(LEADING_COMMENTS, ''));
}
