import { expect, test } from 'vitest';
import { extractWith } from '../support/extract.js';

const shapes = `@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix s: <http://schema.org/> .
  [] a sh:NodeShape; sh:targetClass s:Article;
    sh:property [ sh:path s:headline; sh:minCount 1; sh:severity sh:Warning; sh:message "Give a headline." ] .`;
const article = (content: string) =>
  `<p itemscope itemid="#a" itemtype="https://schema.org/NewsArticle">${content}`;

test("a violation is one of the page's diagnostics, for subclasses too, and removes no fact", async () => {
  expect(await extractWith('embedded', article(''), { shapes })).toMatchObject({
    facts: ['#a a schema:NewsArticle'],
    diagnostics: [
      {
        severity: 'warning',
        code: 'shape-violation',
        message: '<https://example.org/dir/page#a>, property headline: Give a headline.',
      },
    ],
  });
});

test('a page that conforms has none', async () => {
  expect(
    (await extractWith('embedded', article('<b itemprop=headline>H</b>'), { shapes })).diagnostics,
  ).toEqual([]);
});

test('shapes that do not parse are reported, and the facts still count', async () => {
  const { facts, diagnostics } = await extractWith('embedded', article(''), { shapes: 'not Turtle' });
  expect(facts).toHaveLength(1);
  expect(diagnostics[0]!.message).toContain("operator's shapes");
});
