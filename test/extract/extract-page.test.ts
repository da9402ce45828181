import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractPage } from 'ontoloom';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runCommand } from '../support/command.js';
import { temporaryFolder } from '../support/server.js';
import { startSite } from '../support/site.js';

const PAGE = '<title>Ann</title><body onto="page:Researcher"><a rel="license" href="/terms">Terms</a>';
const TYPE = '<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>';

describe('the library', () => {
  test('extracts a page with the example extractor', async () => {
    const example = 'examples/licence-extractor.js';
    const options = { extractorModules: [example], extractors: ['licence'] };
    const page = await extractPage({ url: 'https://a.org/', body: PAGE }, options);
    expect(page.graphs.at(-1)).toMatchObject({
      extractor: 'licence',
      triples: [['<https://a.org/>', '<https://schema.org/license>', '<https://a.org/terms>']],
    });
  });

  test('names the choices for an unknown extractor', async () => {
    await expect(
      extractPage({ url: 'https://a.org/', body: '' }, { extractors: ['embeded'] }),
    ).rejects.toThrow(/Choose from .*embedded/);
  });
});

describe('ontoloom extract', () => {
  test('prints the facts of a file, and its mistakes apart', async () => {
    const cwd = temporaryFolder();
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    writeFileSync(join(cwd, 'ann.html'), `${PAGE}\n<p onto="page:">`);
    const { code, stdout, stderr } = await runCommand(['extract', 'ann.html', '--url', 'https://a.org/ann'], {
      cwd,
    });
    expect(stdout).toContain(`<https://a.org/ann> ${TYPE} <urn:ontoloom:ka:Researcher> .\n`);
    expect(stderr).toMatch(/line 2.*Expected the name of a class/);
    expect(code).toBe(3);
  });

  test('may fetch from the origin that was typed, and from no other', async () => {
    const other = await startSite({ '/context.jsonld': '{}' });
    const blockFor = (origin: string) =>
      `<script type="application/ld+json">{"@context": "${origin}/context.jsonld", "@id": "", "nick": "A"}</script>`;
    const site = await startSite({ '/context.jsonld': '{"@context": {"nick": "urn:x:nick"}}' });
    onTestFinished(() => site.close());
    onTestFinished(() => other.close());
    site.pages['/'] = blockFor(site.origin) + blockFor(other.origin);

    const page = JSON.parse(
      (await runCommand(['extract', site.origin, '--extractors', 'embedded', '--json'])).stdout,
    );
    expect(page.graphs[1].triples).toEqual([[`<${site.origin}/>`, '<urn:x:nick>', '"A"']]);
    expect(page.diagnostics).toMatchObject([{ code: 'context-unavailable' }]);
    expect(other.requests).toEqual([]);
  });

  test('refuses what is no page', async () => {
    const { code, stderr } = await runCommand(['extract', '-', '--extractors', 'embedded'], {
      input: '%PDF-1.7',
    });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('PDF') });
  });
});
