import type { ClockTables } from './migrations/clocks.js';
import type { CoreTables } from './migrations/core.js';
import type { CrawlTables } from './migrations/crawl.js';
import type { FormerIriTables } from './migrations/former-iris.js';
import type { GridTables } from './migrations/grids.js';
import type { MailTables } from './migrations/mail.js';
import type { MirrorPartTables } from './migrations/mirror-parts.js';
import type { OutageTables } from './migrations/outages.js';
import type { RegistrationTables } from './migrations/registrations.js';
import type { SearchTables } from './migrations/search.js';
import type { SiteViewTables } from './migrations/site-views.js';
import type { SourceTables } from './migrations/sources.js';
import type { ThingChangeTables } from './migrations/thing-changes.js';
import type { UsageTables } from './migrations/usage.js';

/** Each migration declares the rows that it makes. Times are ISO 8601 text in UTC; flags are 0 or 1. */
export type Tables = CoreTables &
  UsageTables &
  CrawlTables &
  SearchTables &
  GridTables &
  MailTables &
  MirrorPartTables &
  RegistrationTables &
  FormerIriTables &
  SiteViewTables &
  SourceTables &
  ClockTables &
  ThingChangeTables &
  OutageTables;
