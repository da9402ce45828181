import { expect, test } from 'vitest';
import { harvest, people, serverOf, siteOf } from '../crawl/harvest.js';
import { pdfOf } from '../support/pdf.js';

test('a small PDF that unpacks to too much is stopped, and costs no other page', async () => {
  const server = await serverOf({ extractionMemoryMb: 64 });
  const huge = pdfOf(['BT /F 1 Tf (a) Tj 0 -9 Td ET '.repeat(2_000_000)]);
  const site = await siteOf({ ...people('Ann'), '/huge.pdf': huge });
  const provider = await harvest(server, site.index);
  expect(await provider.names()).toEqual(['Ann']);
  expect(await provider.page('/huge.pdf')).toMatchObject({
    outcome: 'failed',
    diagnostics: [{ message: expect.stringMatching(/extractionMemoryMb|extractionTimeoutMs/) }],
  });
});
