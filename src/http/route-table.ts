/** Every route, by the heading under which the reference lists it. */

import { describeApi } from './openapi.js';
import type { Route } from './route.js';
import { route } from './route.js';
import { BROWSE_ROUTES } from './routes/browse.js';
import { CHANGES_ROUTES } from './routes/changes.js';
import { CORRECTIONS_ROUTES } from './routes/corrections.js';
import { CRAWLS_ROUTES } from './routes/crawls.js';
import { EXPORT_ROUTES } from './routes/export.js';
import { FLOGIC_ROUTES } from './routes/flogic.js';
import { IDENTITY_ROUTES } from './routes/identity.js';
import { MCP_ROUTES } from './routes/mcp.js';
import { ONTOLOGIES_ROUTES } from './routes/ontologies.js';
import { OPERATIONS_ROUTES } from './routes/operations.js';
import { PATHS_ROUTES } from './routes/paths.js';
import { PATTERNS_ROUTES } from './routes/patterns.js';
import { PROVIDERS_ROUTES } from './routes/providers.js';
import { REASONING_ROUTES } from './routes/reasoning.js';
import { SEARCH_ROUTES } from './routes/search.js';
import { SPARQL_ROUTES } from './routes/sparql.js';
import { TABLES_ROUTES } from './routes/tables.js';
import { TEMPLATES_ROUTES } from './routes/templates.js';
import { THINGS_ROUTES } from './routes/things.js';
import { TOPICS_ROUTES } from './routes/topics.js';
import { WEB_ROUTES } from './routes/web.js';
import { WRAPPERS_ROUTES } from './routes/wrappers.js';

const OPENAPI_ROUTE = route({
  method: 'GET',
  path: '/openapi.json',
  summary: 'This API as an OpenAPI document',
  access: 'anyone',
  produces: ['application/json'],
  handle: ({ loom, urlOf }) => describeApi(ROUTE_GROUPS, loom, urlOf('')),
});

export const ROUTE_GROUPS: Readonly<Record<string, readonly Route[]>> = {
  Queries: [
    ...SPARQL_ROUTES,
    ...FLOGIC_ROUTES,
    ...SEARCH_ROUTES,
    ...PATHS_ROUTES,
    ...TABLES_ROUTES,
    ...EXPORT_ROUTES,
    ...MCP_ROUTES,
  ],
  Browsing: BROWSE_ROUTES,
  Changes: CHANGES_ROUTES,
  Templates: TEMPLATES_ROUTES,
  Providers: PROVIDERS_ROUTES,
  Crawls: CRAWLS_ROUTES,
  'Ontologies and reasoning': [...ONTOLOGIES_ROUTES, ...REASONING_ROUTES, ...CORRECTIONS_ROUTES],
  Identity: IDENTITY_ROUTES,
  Teaching: [...THINGS_ROUTES, ...WRAPPERS_ROUTES, ...TOPICS_ROUTES, ...PATTERNS_ROUTES],
  Operations: [...OPERATIONS_ROUTES, OPENAPI_ROUTE],
  'Web app': WEB_ROUTES,
};

export const ROUTES: readonly Route[] = Object.values(ROUTE_GROUPS).flat();
