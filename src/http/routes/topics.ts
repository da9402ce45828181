import type { Route } from '../route.js';

export const TOPICS_ROUTES: readonly Route[] = [];
