export type NavigationPlaceholder = never;
