import { expect, test } from 'vitest';
import { contentExtractor, contentOf } from '../../../src/extract/content/index.js';
import type { Page } from '../../../src/extract/page.js';
import { pageOf, paragraphs, STORY } from './pages.js';

const BLURB =
  'The Courier has served the city since 1890, and is owned by a trust that takes no profit from it.';

const article = (text: string) =>
  pageOf(`<div><h1>${text.slice(0, 14)}</h1><h2>Summary</h2>${paragraphs([text, BLURB])}</div>`);
const learn = async (sample: Page[]) => (await contentExtractor.learn!(sample, undefined as never)).model;

test('a paragraph that stands on every page is noise, and a short label is not', async () => {
  const pages = STORY.map(article);
  expect(contentOf(pages[0]).text).toContain(BLURB);
  const { blocks, text } = contentOf(article('A page that was not in the sample.'), await learn(pages));
  expect(text).toBe('Summary\nA page that was not in the sample.');
  expect(blocks.at(-1)).toMatchObject({ text: BLURB, veto: 'template' });
});

test("the same words in another place are that page's own content", async () => {
  const about = pageOf(`<article><h1>About us</h1><p>${BLURB}</p></article>`);
  expect(contentOf(about, await learn(STORY.map(article))).text).toBe(BLURB);
});

test('a group of pages has its template, though most of the site is built differently', async () => {
  const others = [1, 2, 3, 4, 5, 6].map((number) =>
    pageOf(`<main><ul><li><span>Product ${number}</span></ul></main>`),
  );
  const template = await learn([...others, ...STORY.map(article)]);
  expect(contentOf(article(STORY[0]), template).text).not.toContain(BLURB);
});

test('one page under several addresses teaches no template', async () => {
  expect(await learn([1, 2, 3, 4].map(() => article(STORY[0])))).toBeUndefined();
});
