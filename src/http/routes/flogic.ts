import type { Route } from '../route.js';

export const FLOGIC_ROUTES: readonly Route[] = [];
