export type ExtractPlaceholder = never;
