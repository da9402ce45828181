export type ReasonPlaceholder = never;
