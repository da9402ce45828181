import type { Route } from '../route.js';

export const CRAWLS_ROUTES: readonly Route[] = [];
