import { expect, test } from 'vitest';
import { Namesakes } from '../../../src/knowledge/links/namesakes.js';
import { SiteTerms } from '../../../src/rdf/site-terms.js';

test.each([
  ['Lisbon', 'City', 'Lisbon', ['Place'], true],
  ['Lisbon', 'Result', 'Lisbon', ['Place'], true],
  ['Lisbon', 'City', 'Lisbon', [], true],
  ['Ruby', 'Supported Language', 'Ruby', ['Programming Language'], true],
  ['Ann Lee', 'Staff', 'Ann Lee', ['Chemist'], true],
  ['makefile', 'Method', 'Makefile', [], false],
  ['Ruby', 'Gemstone', 'Ruby', ['Programming Language'], false],
  ['Jordan', 'Country', 'Jordan', ['Person'], false],
])('the row %s of the class %s is the %s of the text, a %j: %s', (row, title, label, classes, isSame) => {
  const terms = new SiteTerms('https://example.org');
  const id = terms.iriOf('thing', label);
  const typed = { id, classes: new Set(classes.map((name) => terms.iriOf('class', name))) };
  const namesakes = new Namesakes(new Map([[id, new Set([label])]]), classes.length > 0 ? [typed] : []);
  const rows = new Map([['<urn:row>', row]]);
  const rowClass = terms.iriOf('class', title);
  namesakes.add({ rowClass, title, rows, pages: new Map(), columns: new Map() }, { terms });
  expect([...namesakes.links()]).toHaveLength(Number(isSame));
});
