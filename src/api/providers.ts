import { z } from 'zod';

const MAX_TEXT_LENGTH = 200;
const MAX_URL_LENGTH = 2000;
const MAX_URL_PATTERNS = 50;

const shortText = z.string().trim().min(1).max(MAX_TEXT_LENGTH);

const urlPatterns = z
  .array(shortText.regex(/^(?:[/*]|https?:\/\/)\P{Cc}*$/u, 'must start with /, * or http, as /people/* does'))
  .max(MAX_URL_PATTERNS)
  .optional();

export const ProviderRegistration = z.strictObject({
  name: shortText.regex(/^\P{Cc}*$/u, 'must be one line of text'),
  email: shortText
    .regex(/^[^\s@]+@[^\s@]+$/, 'must be an e-mail address')
    .describe('Seen only by the operator.'),
  index: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
    .max(MAX_URL_LENGTH)
    .refine(
      (url) => !/^[^/]*\/\/[^/?#]*@/.test(url),
      'must not hold a user name or password, since it is public',
    )
    .describe("A list of URLs, a sitemap, a feed or an RDF catalogue; with `discover`, the site's address."),
  discover: z.boolean().optional().describe('Find the pages from the address in `index`.'),
  include: urlPatterns.describe(
    'Harvest only the URLs that fit one of these, in which `*` stands for anything.',
  ),
  exclude: urlPatterns.describe('Leave out the URLs that fit one of these, even if they are included.'),
  schedule: shortText
    .optional()
    .describe('`daily` (the default), `weekly`, `manual`, an interval such as `6h`, or cron in UTC.'),
  ontology: shortText
    .optional()
    .describe("Where the names in the pages' annotations resolve; `ka` by default."),
  extractors: z
    .array(shortText)
    .min(1, 'choose at least one')
    .max(100)
    .nullable()
    .optional()
    .describe('All by default.'),
  render: z.boolean().optional().describe("Run the pages' scripts in a browser first."),
});
export type ProviderRegistration = z.input<typeof ProviderRegistration>;

export const ProviderChange = ProviderRegistration.partial().extend({
  status: z.enum(['active', 'suspended']).optional().describe('Only the operator sets it.'),
  seen: z
    .object({
      index: z.string().max(MAX_URL_LENGTH),
      discover: z.boolean(),
      render: z.boolean(),
      email: shortText.optional(),
    })
    .optional()
    .describe(
      'The registration as you last read it. If it differs by now, nothing is changed and the answer is 409.',
    ),
});
export type ProviderChange = z.input<typeof ProviderChange>;

export const ProviderView = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().optional(),
  index: z.string(),
  discover: z.boolean(),
  include: z.array(z.string()).optional(),
  exclude: z.array(z.string()).optional(),
  schedule: z.string(),
  ontology: z.string(),
  extractors: z.array(z.string()).nullable(),
  render: z.boolean(),
  status: z.enum(['pending', 'active', 'suspended']),
  createdAt: z.string(),
  nextCrawlAt: z.string().nullable(),
});
export type ProviderView = z.output<typeof ProviderView>;

export const NewToken = z.object({ token: z.string().describe('Shown only this once.') });
export type NewToken = z.output<typeof NewToken>;

export const RegisteredProvider = ProviderView.extend(NewToken.shape);
export type RegisteredProvider = z.output<typeof RegisteredProvider>;

export const Identity = z.object({
  role: z.enum(['anonymous', 'provider', 'admin']),
  providerId: z.string().optional(),
});
export type Identity = z.output<typeof Identity>;
