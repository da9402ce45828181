/** The diagnostic for a context that could not be fetched. The page's earlier facts then stay. */
export const CONTEXT_UNAVAILABLE = 'context-unavailable';
