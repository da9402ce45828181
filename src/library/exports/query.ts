export type QueryPlaceholder = never;
