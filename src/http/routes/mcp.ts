import type { Route } from '../route.js';

export const MCP_ROUTES: readonly Route[] = [];
