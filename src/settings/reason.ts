export const REASON_SETTINGS = {};
