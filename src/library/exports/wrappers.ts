export type WrappersPlaceholder = never;
