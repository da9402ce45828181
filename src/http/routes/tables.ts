import type { Route } from '../route.js';

export const TABLES_ROUTES: readonly Route[] = [];
