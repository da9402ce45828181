import { expect, it } from 'vitest';
import { hashOfBytes, hashText, plainHash } from '../../src/text/hashing.js';

it.each([
  ['', 18652613, 354490952, -1451768967],
  ['a', 604776748, 466713181, 1628126023],
  ['main-content', 1028831912, 448374622, 306060564],
  ['Zürich 東京 😀', 456333723, 100100733, -557618102],
])('gives %j the hashes that models and stored data were made with', (text, ...hashes) => {
  const bytes = Buffer.from(text);
  expect([plainHash(text), hashText(text), hashOfBytes(bytes, 0, bytes.length, 7)]).toEqual(hashes);
});
