import type { Route } from '../route.js';

export const CORRECTIONS_ROUTES: readonly Route[] = [];
