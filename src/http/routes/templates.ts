import type { Route } from '../route.js';

export const TEMPLATES_ROUTES: readonly Route[] = [];
