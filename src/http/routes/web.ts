import type { Route } from '../route.js';

export const WEB_ROUTES: readonly Route[] = [];
