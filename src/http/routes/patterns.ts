import type { Route } from '../route.js';

export const PATTERNS_ROUTES: readonly Route[] = [];
