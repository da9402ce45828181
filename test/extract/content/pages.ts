import { contentOf } from '../../../src/extract/content/index.js';
import { parsePage } from '../../../src/extract/page.js';

export const STORY = [
  'The new bridge over the Aire opened on Monday, three years after the old one was closed to traffic.',
  'Engineers said that the span, which is made of weathering steel, should need no paint for a century.',
  'Hundreds of people walked across before the first bus, and a brass band played at the northern end.',
];

export const paragraphs = (texts: string[]) => texts.map((text) => `<p>${text}</p>`).join('');
export const pageOf = (body: string, url = 'https://example.org/page.html') => parsePage({ url, body });
export const read = (body: string, url?: string) => contentOf(pageOf(body, url));
