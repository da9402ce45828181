import { z } from 'zod';
import {
  ChangeList,
  CrawlId,
  CrawlView,
  HarvestStatus,
  HistoryQuery,
  PageDetail,
  PageList,
  PageQuery,
  PagesQuery,
  Paging,
  Preview,
  PreviewRequest,
} from '../../api/crawls.js';
import { Problem } from '../../problems/problem.js';
import { RDF_MEDIA_TYPES } from '../../rdf/formats.js';
import type { Route } from '../route.js';
import { route } from '../route.js';

const ownerOf: Route['ownerOf'] = ({ loom, param }) => loom.crawls.providerOf(param('id'));

export const CRAWLS_ROUTES: readonly Route[] = [
  route({
    method: 'POST',
    path: '/api/providers/{id}/crawls',
    summary: 'Start a crawl, or name the one under way',
    access: 'owner',
    reply: CrawlId,
    status: 202,
    async handle({ loom, param, response, urlOf }) {
      const crawl = await loom.crawls.request(param('id'));
      response.location(urlOf(`/api/crawls/${crawl.id}`));
      return crawl;
    },
  }),
  route({
    method: 'GET',
    path: '/api/providers/{id}/crawls',
    summary: "A provider's crawls, the newest first",
    access: 'owner',
    query: HistoryQuery,
    reply: z.array(CrawlView),
    handle: ({ loom, param, query }) => loom.crawls.history(param('id'), query.limit),
  }),
  route({
    method: 'GET',
    path: '/api/crawls/{id}',
    summary: "A crawl's progress or result",
    access: 'owner',
    ownerOf,
    reply: CrawlView,
    handle: ({ loom, param }) => loom.crawls.get(param('id')),
  }),
  route({
    method: 'POST',
    path: '/api/crawls/{id}/cancel',
    summary: 'Cancel a crawl; what it has stored stays',
    access: 'owner',
    ownerOf,
    reply: CrawlView,
    handle: ({ loom, param }) => loom.crawls.cancel(param('id')),
  }),
  route({
    method: 'GET',
    path: '/api/crawls/{id}/changes',
    summary: 'The facts that a crawl added and removed, by page',
    access: 'owner',
    ownerOf,
    query: Paging,
    reply: ChangeList,
    handle: ({ loom, param, query }) => loom.crawls.changes(param('id'), query),
  }),
  route({
    method: 'GET',
    path: '/api/providers/{id}/status',
    summary: "A provider's last and next crawl, its totals, and any held removal",
    access: 'owner',
    reply: HarvestStatus,
    handle: ({ loom, param }) => loom.crawls.status(param('id')),
  }),
  route({
    method: 'POST',
    path: '/api/providers/{id}/confirm-removal',
    summary: 'Let a held removal go ahead',
    access: 'owner',
    reply: CrawlView,
    handle: ({ loom, param }) => loom.crawls.confirmRemoval(param('id')),
  }),
  route({
    method: 'GET',
    path: '/api/providers/{id}/pages',
    summary: "Each URL's outcome, diagnostics and fact count",
    access: 'owner',
    query: PagesQuery,
    reply: PageList,
    handle: ({ loom, param, query }) => loom.crawls.pages(param('id'), query),
  }),
  route({
    method: 'GET',
    path: '/api/providers/{id}/page',
    summary: "One page's facts, text and last change",
    access: 'owner',
    query: PageQuery,
    reply: PageDetail,
    handle: ({ loom, param, query }) => loom.crawls.page(param('id'), query.url),
  }),
  route({
    method: 'POST',
    path: '/api/preview',
    summary: 'What a URL or pasted HTML would yield; nothing is stored',
    access: 'member',
    body: PreviewRequest,
    reply: Preview,
    handle({ loom, caller, body }) {
      const providerId = caller.role === 'provider' ? caller.provider.id : body.providerId;
      if (body.providerId !== undefined && body.providerId !== providerId) {
        throw new Problem('forbidden', 'This belongs to another provider. Use its token.');
      }
      return loom.crawls.preview({ ...body, providerId });
    },
  }),
  route({
    method: 'GET',
    path: '/api/shapes',
    summary: 'The names of the SHACL shapes that pages are checked against',
    access: 'anyone',
    reply: z.array(z.string()),
    handle: ({ loom }) => loom.crawls.shapes.list(),
  }),
  route({
    method: 'GET',
    path: '/api/shapes/{+name}',
    summary: 'One file of shapes',
    access: 'anyone',
    produces: [RDF_MEDIA_TYPES.turtle],
    async handle({ loom, param, response }) {
      const turtle = await loom.crawls.shapes.get(param('name'));
      response.type(RDF_MEDIA_TYPES.turtle).send(turtle);
    },
  }),
  route({
    method: 'PUT',
    path: '/api/shapes/{+name}',
    summary: "Add or replace SHACL shapes; violations appear among the pages' diagnostics",
    access: 'admin',
    consumes: [RDF_MEDIA_TYPES.turtle],
    handle: ({ loom, param, text }) => loom.crawls.shapes.put(param('name'), text),
  }),
  route({
    method: 'DELETE',
    path: '/api/shapes/{+name}',
    summary: 'Delete a file of shapes',
    access: 'admin',
    handle: ({ loom, param }) => loom.crawls.shapes.delete(param('name')),
  }),
];
