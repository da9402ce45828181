export type TablesPlaceholder = never;
