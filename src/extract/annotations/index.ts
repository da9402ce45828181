/** The `annotations` extractor: the statements in a page's `onto` attributes. */

import type { Element } from 'domhandler';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { Extractor } from '../extractor.js';
import type { Page } from '../page.js';
import type { SourcePosition } from '../source-position.js';
import { positionIn } from '../source-position.js';
import { closest } from '../tree.js';
import type { Place } from './interpreter.js';
import { Interpreter } from './interpreter.js';
import { Mistake, parseStatements } from './syntax.js';

const ATTRIBUTES = ['onto', 'data-onto'];

export const annotationsExtractor: Extractor = {
  name: 'annotations',
  version: 2,
  layer: 'stated',
  page(page, { ontology }) {
    const annotated = page.elements.filter(isAnnotated);
    if (annotated.length === 0) return { triples: [] };

    const interpreter = new Interpreter(page, ontology);
    const diagnostics: Diagnostic[] = [];
    let latestName: string | undefined;
    for (const element of annotated) {
      latestName = nameOf(element) ?? latestName;
      const named = closest(
        element,
        (candidate) => isAnnotated(candidate) && nameOf(candidate) !== undefined,
      );
      for (const attribute of ATTRIBUTES) {
        const place: Place = {
          element,
          tagName: named ? nameOf(named) : latestName,
          report: (severity, code, message, offset) =>
            diagnostics.push({ severity, code, message, ...locate(page, element, attribute, offset) }),
        };
        for (const statement of parseStatements(element.attribs[attribute] ?? '')) {
          if (statement instanceof Mistake) {
            place.report('error', 'annotation-syntax', statement.message, statement.offset);
          } else interpreter.add(statement, place);
        }
      }
    }
    return { triples: interpreter.triples, diagnostics };
  },
};

function isAnnotated({ attribs }: Element): boolean {
  return attribs.onto !== undefined || attribs['data-onto'] !== undefined;
}

function nameOf({ attribs }: Element): string | undefined {
  return attribs.name?.trim() || attribs.id?.trim() || undefined;
}

/** An offset into an attribute's value, as a place in the source. Character references in it shift the column. */
function locate(page: Page, element: Element, attribute: string, offset: number): SourcePosition {
  const start = element.startIndex ?? 0;
  const valueStart = new RegExp(String.raw`[\s"']${attribute}\s*=\s*["']?`, 'gi');
  valueStart.lastIndex = start;
  return positionIn(page, valueStart.test(page.source) ? valueStart.lastIndex + offset : start);
}
