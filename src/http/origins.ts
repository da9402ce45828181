/**
 * Which web pages may call. Any page that the operator opens can send requests to loopback, directly or under
 * a host name of its own that it points there (DNS rebinding). So a server that is not public answers only to
 * its own names and pages.
 */

import type { Request, RequestHandler } from 'express';
import { Problem } from '../problems/problem.js';
import { LOOPBACK } from '../settings/host-and-port.js';
import type { Settings } from '../settings/settings.js';

/** A browser's words for a request from another origin's page. */
const FOREIGN_SITES = new Set<unknown>(['cross-site', 'same-site']);

/** `host` is where the server listens. */
export function checkOrigin({ allowOrigins, publicUrl }: Settings, host: string): RequestHandler {
  if (allowOrigins.includes('*')) return (_request, _response, next) => next();
  const origins = new Set([...allowOrigins, ...(publicUrl ? [new URL(publicUrl).origin] : [])]);
  const names = new Set(Array.from(origins, (origin) => new URL(origin).hostname));
  const isPublic = publicUrl !== '' || !LOOPBACK.test(host);

  return (request, _response, next) => {
    // A program's own server may listen elsewhere than the settings say.
    const isPrivate = !isPublic && LOOPBACK.test(request.socket.localAddress ?? '');
    if (!isPrivate && allowOrigins.length === 0) return next();

    const { origin, host: addressed = 'localhost' } = request.headers;
    const own = URL.parse(`http://${addressed}`);
    if (!own || (isPrivate && !LOOPBACK.test(own.hostname) && !names.has(own.hostname))) {
      throw new Problem(
        'forbidden',
        `This server listens on loopback, and does not answer to the name ${addressed}. Behind a proxy, set publicUrl.`,
      );
    }
    const isForeign =
      origin === undefined ? isPrivate && isEmbedded(request) : !origins.has(origin) && !isSame(origin, own);
    if (isForeign) {
      throw new Problem(
        'forbidden',
        `Pages of ${origin ?? 'other sites'} may not call this server. The operator can list them in allowOrigins.`,
      );
    }
    next();
  };
}

/** A script or image tag sends no `Origin`. A link may be followed. */
function isEmbedded({ headers }: Request): boolean {
  return FOREIGN_SITES.has(headers['sec-fetch-site']) && headers['sec-fetch-mode'] !== 'navigate';
}

function isSame(origin: string, own: URL): boolean {
  const page = URL.parse(origin);
  if (page?.port !== own.port) return false;
  return page.hostname === own.hostname || (LOOPBACK.test(page.hostname) && LOOPBACK.test(own.hostname));
}
