export type CrawlPlaceholder = never;
