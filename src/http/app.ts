import compression from 'compression';
import cors from 'cors';
import type { Express, RequestHandler, Router } from 'express';
import express from 'express';
import helmet from 'helmet';
import { Histogram } from 'prom-client';
import type { Ontoloom } from '../index.js';
import { Problem } from '../problems/problem.js';
import { capacityFor } from './exchange.js';
import { checkOrigin } from './origins.js';
import { sendProblems } from './problems.js';
import { replayAnswers } from './replay.js';
import { ROUTES } from './route-table.js';
import type { Route } from './route.js';
import { PATH_PARAMETER } from './route.js';
import { serveRoute } from './serve-route.js';
import { identifyVisitor, limitRate } from './visitor.js';

const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'self'"],
  imgSrc: ["'self'", 'data:'],
  objectSrc: ["'none'"],
  baseUri: ["'self'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** `host` is where the server listens. */
export function createApp(loom: Ontoloom, host = loom.settings.host): Express {
  const app = express();
  app.disable('x-powered-by');
  app.set('trust proxy', [...loom.settings.trustedProxies]);
  const rateLimit = limitRate(loom.settings.rateLimitPerMinute);
  const capacity = capacityFor(loom.settings);
  const serve = (route: Route): RequestHandler[] => [
    ...(route.unmetered ? [] : rateLimit),
    serveRoute(route, loom, capacity),
  ];
  const identify = identifyVisitor(loom);
  const admit = rateLimit.length > 0 ? express.Router().use(identify, rateLimit) : undefined;

  app.use(observe(loom), checkOrigin(loom.settings, host));
  app.get('/sparql', replayAnswers(loom, admit));
  app.use(
    helmet({
      contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
      // Whether a whole domain is HTTPS-only is for the proxy in front to say.
      strictTransportSecurity: false,
    }),
    // Tokens travel in a header and never in a cookie, so a page that may call may also read.
    cors({ exposedHeaders: '*', maxAge: 86_400 }),
    identify,
  );

  // A lookup takes less time than a walk through the router, and its answer comes compressed already.
  for (const route of ROUTES.filter(({ path }) => path === '/sparql')) {
    app[methodOf(route)](route.path, serve(route));
  }
  app.use(compression());

  // A reverse proxy may pass the public sub-path on or strip it.
  const router = routerOf(serve);
  const subPath = URL.parse(loom.settings.publicUrl)?.pathname.replace(/\/+$/, '');
  if (subPath) app.use(subPath, router);
  app.use(router);

  app.use((request) => {
    throw new Problem('not-found', `There is nothing at ${request.path}. /openapi.json lists the routes.`);
  });
  app.use(sendProblems(loom));
  return app;
}

function methodOf(route: Route): Lowercase<Route['method']> {
  return route.method.toLowerCase() as Lowercase<Route['method']>;
}

function routerOf(serve: (route: Route) => RequestHandler[]): Router {
  const router = express.Router();
  const pathOf = (route: Route): string =>
    route.path.replace(PATH_PARAMETER, (_all, many, name) => `${many ? '*' : ':'}${name}`);

  for (const route of ROUTES) router[methodOf(route)](pathOf(route), serve(route));
  for (const route of ROUTES) {
    const allowed = ROUTES.filter((other) => other.path === route.path)
      .map((other) => other.method)
      .join(', ');
    router.all(pathOf(route), (request, response) => {
      response.set('Allow', allowed);
      throw new Problem(
        'method-not-allowed',
        `${request.path} does not take ${request.method}. Use ${allowed}.`,
      );
    });
  }
  return router;
}

function observe(loom: Ontoloom): RequestHandler {
  const seconds = new Histogram({
    name: 'ontoloom_http_request_seconds',
    help: 'Time to answer a request.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.05, 0.5, 5],
    registers: [loom.metrics],
  });
  return (request, response, next) => {
    const stop = seconds.startTimer();
    response.on('finish', () => {
      const route = (request.route as { path: string } | undefined)?.path ?? 'none';
      const labels = { method: request.method, route, status: response.statusCode };
      loom.logger.debug({ ...labels, seconds: stop(labels) }, 'Answered');
    });
    next();
  };
}
