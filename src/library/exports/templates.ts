export type TemplatesPlaceholder = never;
