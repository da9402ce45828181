import { defineConfig } from 'vite';

/** The web app. Its addresses are relative, so that it works under any sub-path. */
export default defineConfig({
  root: 'src/web',
  base: './',
  logLevel: 'warn',
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
