import type { Route } from '../route.js';

export const PATHS_ROUTES: readonly Route[] = [];
