import type { Route } from '../route.js';

export const ONTOLOGIES_ROUTES: readonly Route[] = [];
