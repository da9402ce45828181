import { flag, listOf, text, url, wholeNumber } from './setting.js';

export const CRAWL_SETTINGS = {
  offline: flag(false, 'Refuses every host that `allowHosts` does not name, before any look-up.'),
  allowHosts: listOf(
    text('', 'Hosts, as `HOST` or `HOST:PORT`, that may be fetched although they are not public.'),
  ),
  proxy: url('A proxy for all outgoing requests. It must allow `CONNECT`, also to port 80.'),
  contact: text('', "The operator's e-mail or web address, sent in the user agent; by default `publicUrl`."),
  webhookUrl: url('Is sent a JSON `POST` for each registration, failing provider and held removal.'),
  minScheduleMinutes: wholeNumber(
    60,
    'The shortest time between crawls that a provider may schedule. The operator may set any schedule.',
    0,
  ),
  crawlDelayMs: wholeNumber(1000, 'The pause between two requests to one host.', 0),
  crawlConcurrency: wholeNumber(64, 'Pages that one process fetches and extracts at one time.'),
  fetchTimeoutMs: wholeNumber(30_000, 'The longest that one request may take, body included.'),
  maxRedirects: wholeNumber(5, 'Redirects that one fetch may follow.', 0),
  maxPageBytes: wholeNumber(10_000_000, 'The largest page, after decompression.'),
  maxIndexBytes: wholeNumber(52_428_800, 'The largest index file, after decompression.'),
  maxProviderUrls: wholeNumber(1_000_000, 'URLs that one provider may list.'),
  maxLinkedFiles: wholeNumber(100, 'Metadata files that are read for one page. 0 means none.', 0),
  maxDiscoveredPages: wholeNumber(10_000, 'Pages that discovery finds for one provider.'),
  maxStoredTriples: wholeNumber(
    0,
    'Lowers the size limit, which otherwise follows the memory of the machine. Long text, inferences and corrections count too.',
    0,
  ),
  maxPageAgeDays: wholeNumber(7, 'A scheduled crawl trusts an unchanged `lastmod` for this long.', 0),
  removalHoldDays: wholeNumber(7, 'A held removal goes ahead once crawls have found it for this long.'),
  historyDays: wholeNumber(30, 'How long past crawls, and the history of what changed, are kept.'),
};
