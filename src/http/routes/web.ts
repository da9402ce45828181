/** Serves the built web app. Each of its views has an address under `/app/`, and all load one page. */

import { readFile } from 'node:fs/promises';
import { packagePath } from '../../package/package-path.js';
import { Problem } from '../../problems/problem.js';
import type { Call, Route } from '../route.js';
import { route } from '../route.js';

const PAGE = { method: 'GET', access: 'anyone', produces: ['text/html'], handle: sendPage } as const;

export const WEB_ROUTES: readonly Route[] = [
  route({ ...PAGE, path: '/', summary: 'The web app' }),
  route({ ...PAGE, path: '/app', summary: 'The same as `/`' }),
  route({ ...PAGE, path: '/app/{+view}', summary: 'One view of the web app' }),
  route({
    method: 'GET',
    path: '/assets/{file}',
    summary: "The web app's scripts and styles",
    access: 'anyone',
    unmetered: true,
    produces: ['text/javascript', 'text/css'],
    handle: ({ param, response }) =>
      new Promise<void>((resolve, reject) => {
        // A file's name holds a hash of its content.
        const options = { root: packagePath('dist/web/assets'), immutable: true, maxAge: '1y' };
        response.sendFile(param('file'), options, (error) =>
          error ? reject(new Problem('not-found', 'There is no such file. Reload the page.')) : resolve(),
        );
      }),
  }),
];

async function sendPage({ loom, response }: Call): Promise<void> {
  const page = await readFile(packagePath('dist/web/index.html'), 'utf8');
  const base = URL.parse(loom.settings.publicUrl)?.pathname.replace(/\/*$/, '/') ?? '/';
  response
    .set('Cache-Control', 'no-cache')
    .type('html')
    .send(page.replace('<base href="/"', () => `<base href="${base}"`));
}
