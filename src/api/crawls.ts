import { z } from 'zod';
import { DiagnosticView, limitOf } from './members.js';

const MAX_PAGE_SIZE = 1000;

export const Outcome = z.enum([
  'waiting',
  'added',
  'changed',
  'unchanged',
  'skipped',
  'gone',
  'unlisted',
  'failed',
]);
export type Outcome = z.output<typeof Outcome>;

/** Each triple is three N-Triples terms. */
const Triples = z.array(z.tuple([z.string(), z.string(), z.string()]).readonly());

export const CrawlId = z.object({ id: z.string() });
export type CrawlId = z.output<typeof CrawlId>;

export const CrawlView = z.object({
  id: z.string(),
  providerId: z.string(),
  trigger: z
    .enum(['registration', 'schedule', 'request', 'refresh'])
    .describe('A `refresh` fetches nothing.'),
  status: z.enum(['queued', 'running', 'done', 'partial', 'failed']),
  step: z
    .enum(['index', 'pages', 'removal', 'extraction', 'files', 'sites', 'links'])
    .describe('The last one begun.'),
  createdAt: z.string(),
  endedAt: z.string().nullable(),
  listed: z.number().describe('The pages that the index lists.'),
  leftOut: z.number().describe("The URLs that the provider's patterns left out."),
  pages: z.number().describe('The pages dealt with so far.'),
  outcomes: z.partialRecord(Outcome, z.number()),
  factsAdded: z.number(),
  factsRemoved: z.number(),
  error: z.string().optional().describe('Why it is `partial` or `failed`.'),
  diagnostics: z.array(DiagnosticView).describe('On the index and on whole sites.'),
});
export type CrawlView = z.output<typeof CrawlView>;

export const HistoryQuery = z.object({
  limit: limitOf(20, MAX_PAGE_SIZE),
});

export const HarvestStatus = z.object({
  lastCrawl: CrawlView.nullable().describe('The newest that fetched, which may be under way.'),
  nextCrawlAt: z.string().nullable(),
  pages: z.number(),
  facts: z.number(),
  outcomes: z.partialRecord(Outcome, z.number()),
  heldRemoval: z.object({ pages: z.number(), since: z.string(), until: z.string() }).nullable(),
});
export type HarvestStatus = z.output<typeof HarvestStatus>;

export const Paging = z.object({
  after: z.string().optional().describe('The `next` of the reply before.'),
  limit: limitOf(100, MAX_PAGE_SIZE),
});
export type Paging = z.input<typeof Paging>;

export const PagesQuery = Paging.extend({
  outcome: Outcome.optional(),
  contains: z.string().optional().describe('A part of the URL.'),
});
export type PagesQuery = z.input<typeof PagesQuery>;

export const PageView = z.object({
  url: z.string().describe('As the index lists it.'),
  finalUrl: z.string().nullable().describe('After redirects.'),
  role: z.enum(['listed', 'catalogue', 'linked']).describe('`linked` for a metadata file that pages link.'),
  linkedFiles: z.array(z.string()).describe('The metadata files that it links. Each has its own entry.'),
  title: z.string(),
  outcome: Outcome,
  httpStatus: z.number().nullable(),
  checkedAt: z.string().nullable(),
  factCount: z.number(),
  held: z.boolean().describe('Its facts would have gone, but the removal is held.'),
  diagnostics: z.array(DiagnosticView),
});
export type PageView = z.output<typeof PageView>;

export const PageList = z.object({
  pages: z.array(PageView),
  total: z.number(),
  next: z.string().nullable(),
});
export type PageList = z.output<typeof PageList>;

export const PageQuery = z.object({ url: z.string() });

const PageContent = z.object({
  graphs: z.array(z.object({ extractor: z.string(), layer: z.enum(['stated', 'mined']), triples: Triples })),
  text: z.string().describe('The main text.'),
  views: z.record(z.string(), z.unknown()).describe('What each extractor shows of its work.'),
});

export const PageDetail = PageView.extend(PageContent.shape).extend({
  lastChange: z
    .object({ crawlId: z.string(), added: Triples, removed: Triples })
    .nullable()
    .describe('What the last crawl that changed its facts did, while the history keeps it.'),
});
export type PageDetail = z.output<typeof PageDetail>;

export const ChangeList = z.object({
  changes: z.array(z.object({ url: z.string(), added: Triples, removed: Triples })),
  next: z.string().nullable(),
});
export type ChangeList = z.output<typeof ChangeList>;

export const PreviewRequest = z
  .strictObject({
    url: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe('Fetched, unless `html` is given too.'),
    html: z.string().optional(),
    providerId: z
      .string()
      .optional()
      .describe("Whose choices and lessons apply; by default the token's provider."),
    ontology: z.string().optional(),
    extractors: z.array(z.string()).min(1).optional(),
  })
  .refine(({ url, html }) => url !== undefined || html !== undefined, 'must have a `url` or `html`');
export type PreviewRequest = z.input<typeof PreviewRequest>;

export const Preview = PageContent.extend({
  url: z.string(),
  title: z.string(),
  diagnostics: z.array(DiagnosticView),
});
export type Preview = z.output<typeof Preview>;
