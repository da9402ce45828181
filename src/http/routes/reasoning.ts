import type { Route } from '../route.js';

export const REASONING_ROUTES: readonly Route[] = [];
