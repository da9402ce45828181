export type LanguagePlaceholder = never;
