export const RENDER_SETTINGS = {};
