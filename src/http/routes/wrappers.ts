import type { Route } from '../route.js';

export const WRAPPERS_ROUTES: readonly Route[] = [];
