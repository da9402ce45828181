import type { Route } from '../route.js';

export const SPARQL_ROUTES: readonly Route[] = [];
