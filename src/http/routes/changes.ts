import { ChangesQuery, ThingChanges } from '../../api/changes.js';
import type { Caller, ChangeReader } from '../../index.js';
import { ATOM, FEED_PATH, feedOf } from '../change-feed.js';
import type { Call, Route } from '../route.js';
import { route } from '../route.js';

export const CHANGES_ROUTES: readonly Route[] = [
  route({
    method: 'GET',
    path: '/api/changes',
    summary:
      "The things that are new or changed; with the provider's token, also old values and what is gone",
    access: 'anyone',
    query: ChangesQuery,
    reply: ThingChanges,
    handle: changesFor,
  }),
  route({
    method: 'GET',
    path: FEED_PATH,
    summary: 'The same changes as an Atom feed',
    access: 'anyone',
    query: ChangesQuery,
    produces: [ATOM],
    async handle(call) {
      const feed = feedOf(await changesFor(call), call.query, call.urlOf);
      call.response.type(ATOM).send(feed);
    },
  }),
];

function changesFor({ loom, caller, query, response }: Call<ChangesQuery>): Promise<ThingChanges> {
  // No cache may hand out what was withdrawn meanwhile, or keep what a token has opened.
  response.vary('Authorization').set('Cache-Control', caller.role === 'anonymous' ? 'no-cache' : 'no-store');
  return loom.changes.list(query, readerOf(caller));
}

/** As on the other routes, a token opens nothing while its provider waits for approval. */
function readerOf(caller: Caller): ChangeReader {
  if (caller.role === 'admin') return 'operator';
  const isOwner = caller.role === 'provider' && caller.provider.status !== 'pending';
  return isOwner ? { providerId: caller.provider.id } : 'public';
}
