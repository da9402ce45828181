import { expect, test } from 'vitest';
import { contentOf } from '../../../src/extract/content/index.js';
import { extractWith } from '../../support/extract.js';
import { pageOf, paragraphs, STORY } from './pages.js';

test('the text for search keeps the lines under the title and the headings of what it keeps, but no menu', async () => {
  const when = 'Monday, 21 November 2016';
  const html = `<title>Moth day</title><nav><h2>Menu</h2></nav><h1>Moth day</h1><div class="meta">${when}</div>
    <h3><a href="/ann">Ann Weaver</a></h3>${paragraphs(STORY)}<footer><h2>Follow us</h2></footer>`;
  expect(contentOf(pageOf(html)).text).not.toContain(when);
  const { text } = await extractWith('content', html);
  expect(text.split('\n')).toEqual(['Moth day', when, 'Ann Weaver', ...STORY]);
});
