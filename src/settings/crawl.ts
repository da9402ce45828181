import { flag, listOf, text, wholeNumber } from './setting.js';

export const CRAWL_SETTINGS = {
  offline: flag(false, 'Refuses every host that `allowHosts` does not name, before any look-up.'),
  allowHosts: listOf(
    text('', 'Hosts, as `HOST` or `HOST:PORT`, that may be fetched although they are not public.'),
  ),
  crawlDelayMs: wholeNumber(1000, 'The pause between two requests to one host.', 0),
};
