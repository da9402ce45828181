import { z } from 'zod';
import {
  NewToken,
  ProviderChange,
  ProviderRegistration,
  ProviderView,
  RegisteredProvider,
} from '../../api/providers.js';
import type { Caller } from '../../index.js';
import type { Route } from '../route.js';
import { route } from '../route.js';

const actorOf = (caller: Caller): 'operator' | 'provider' =>
  caller.role === 'admin' ? 'operator' : 'provider';

export const PROVIDERS_ROUTES: readonly Route[] = [
  route({
    method: 'POST',
    path: '/api/providers',
    summary: "Register a provider: pending until approved, or active with the operator's token",
    access: 'anyone',
    body: ProviderRegistration,
    reply: RegisteredProvider,
    status: 201,
    async handle({ loom, caller, client, body, response, urlOf }) {
      const provider = await loom.providers.register(body, actorOf(caller), client);
      response.location(urlOf(`/api/providers/${provider.id}`));
      return provider;
    },
  }),
  route({
    method: 'GET',
    path: '/api/providers',
    summary: 'The active providers; for the operator, all of them with their e-mail addresses',
    access: 'anyone',
    reply: z.array(ProviderView),
    async handle({ loom, caller }) {
      if (caller.role === 'admin') return loom.providers.list();
      const active = await loom.providers.list('active');
      // A pattern may name what its owner wants kept out of sight.
      return active.map(({ email: _email, include: _include, exclude: _exclude, ...provider }) => provider);
    },
  }),
  route({
    method: 'GET',
    path: '/api/providers/{id}',
    summary: "A provider's registration",
    access: 'registrant',
    reply: ProviderView,
    handle: ({ loom, param }) => loom.providers.get(param('id')),
  }),
  route({
    method: 'PATCH',
    path: '/api/providers/{id}',
    summary: 'Change a registration; the operator approves or suspends it by setting `status`',
    access: 'registrant',
    body: ProviderChange,
    reply: ProviderView,
    handle: ({ loom, caller, body, param }) => loom.providers.change(param('id'), body, actorOf(caller)),
  }),
  route({
    method: 'DELETE',
    path: '/api/providers/{id}',
    summary: 'Delete a provider with all its facts',
    access: 'registrant',
    handle: ({ loom, param }) => loom.providers.delete(param('id')),
  }),
  route({
    method: 'POST',
    path: '/api/providers/{id}/token',
    summary: "Replace a provider's token; the operator does it when the old one is lost",
    access: 'registrant',
    reply: NewToken,
    handle: async ({ loom, param }) => ({ token: await loom.providers.replaceToken(param('id')) }),
  }),
];
