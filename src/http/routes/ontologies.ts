import { z } from 'zod';
import { OntologyView, OutlineView, RulesView, StoredRules } from '../../api/ontologies.js';
import { Original, OriginalsQuery } from '../../api/originals.js';
import { Problem } from '../../problems/problem.js';
import type { RdfMediaType } from '../../rdf/formats.js';
import { isRdfMediaType, RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import { negotiate } from '../negotiate.js';
import type { Route } from '../route.js';
import { route } from '../route.js';

const { turtle, rdfxml, jsonld, ntriples } = RDF_MEDIA_TYPES;
const MEDIA_TYPES = [turtle, rdfxml, jsonld, ntriples];

/** What clients send when they are told nothing better. */
const VAGUE_MEDIA_TYPES = new Map<string, RdfMediaType>([
  ['text/plain', turtle],
  ['application/x-turtle', turtle],
  ['application/x-www-form-urlencoded', turtle],
  ['application/octet-stream', turtle],
  ['application/xml', rdfxml],
  ['text/xml', rdfxml],
  ['application/json', jsonld],
]);

function syntaxOf(mediaType: string = turtle): RdfMediaType {
  const syntax = isRdfMediaType(mediaType) ? mediaType : VAGUE_MEDIA_TYPES.get(mediaType);
  if (syntax) return syntax;
  throw new Problem(
    'unsupported-media-type',
    `An ontology cannot be ${mediaType}. Send one of ${MEDIA_TYPES.join(', ')}.`,
  );
}

export const ONTOLOGIES_ROUTES: readonly Route[] = [
  route({
    method: 'GET',
    path: '/api/ontologies',
    summary: 'The installed ontologies',
    access: 'anyone',
    reply: z.array(OntologyView),
    handle: ({ loom }) => loom.ontologies.list(),
  }),
  route({
    method: 'GET',
    path: '/api/ontologies/{+name}',
    summary: 'One ontology: Turtle, or what `Accept` asks for',
    access: 'anyone',
    produces: MEDIA_TYPES,
    async handle({ loom, param, request, response }) {
      const mediaType = negotiate(request, MEDIA_TYPES);
      const text = await loom.ontologies.text(param('name'), mediaType);
      response.type(mediaType).send(text);
    },
  }),
  route({
    method: 'PUT',
    path: '/api/ontologies/{+name}',
    summary: 'Install or replace an ontology; its inferences are there when the reply comes',
    access: 'admin',
    consumes: MEDIA_TYPES,
    reply: OntologyView,
    handle: ({ loom, param, text, mediaType }) =>
      loom.ontologies.put(param('name'), text, syntaxOf(mediaType)),
  }),
  route({
    method: 'DELETE',
    path: '/api/ontologies/{+name}',
    summary:
      'Remove an ontology and all that was inferred from it; a shipped one that it replaced comes back',
    access: 'admin',
    handle: ({ loom, param }) => loom.ontologies.delete(param('name')),
  }),
  route({
    method: 'GET',
    path: '/api/outlines/{+name}',
    summary: "An ontology's classes and properties, with their parents, domains and ranges",
    access: 'anyone',
    reply: OutlineView,
    handle: ({ loom, param }) => loom.ontologies.outline(param('name')),
  }),
  route({
    method: 'GET',
    path: '/api/rules',
    summary: "The operator's F-logic rules",
    access: 'anyone',
    reply: z.array(RulesView),
    handle: async ({ loom }) => (await loom.ontologies.rules()).map(({ name, text }) => ({ name, text })),
  }),
  route({
    method: 'GET',
    path: '/api/rules/{+name}',
    summary: 'One document of rules',
    access: 'anyone',
    produces: ['text/plain'],
    async handle({ loom, param, response }) {
      const text = await loom.ontologies.rulesText(param('name'));
      response.type('text/plain').send(text);
    },
  }),
  route({
    method: 'PUT',
    path: '/api/rules/{+name}',
    summary:
      'Install or replace a document of F-logic rules; their conclusions are there when the reply comes',
    access: 'admin',
    consumes: ['text/plain'],
    reply: StoredRules,
    handle: async ({ loom, param, text }) => ({
      name: param('name'),
      rules: await loom.ontologies.putRules(param('name'), text),
    }),
  }),
  route({
    method: 'DELETE',
    path: '/api/rules/{+name}',
    summary: 'Remove a document of rules and their conclusions',
    access: 'admin',
    handle: ({ loom, param }) => loom.ontologies.deleteRules(param('name')),
  }),
  route({
    method: 'GET',
    path: '/api/originals',
    summary:
      'The ontologies, rules, shapes or templates that are shipped or in a folder, also the deleted ones',
    access: 'admin',
    query: OriginalsQuery,
    reply: z.array(Original),
    handle: ({ loom, query }) => loom.originals(query.kind),
  }),
];
