export type ContentPlaceholder = never;
