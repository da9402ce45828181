import { wholeNumber } from './setting.js';

export const QUERY_SETTINGS = {
  queryTimeoutMs: wholeNumber(10_000, 'How long one query may run.'),
};
