/** RDFa as triples. The streaming parser is fed from the tree, and only the parts of it that can matter. */

import type * as RdfJs from '@rdfjs/types';
import type { Element, ParentNode } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { RdfaParser } from 'rdfa-streaming-parser';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { tripleFromRdfJs } from '../../rdf/rdfjs.js';
import type { Triple } from '../../rdf/term.js';
import { literal, valueOf } from '../../rdf/term.js';
import { rdf } from '../../rdf/vocabulary.js';
import { isUrlTemplate } from '../addresses.js';
import type { Facts } from '../extractor.js';
import type { Page } from '../page.js';
import { positionIn } from '../source-position.js';

const RDFA_ATTRIBUTES = ['property', 'typeof', 'about', 'resource', 'rel', 'rev', 'vocab', 'role'];
const PROFILES = { 'text/html': 'html', 'application/xhtml+xml': 'xhtml' } as const;

/** `ignored` are elements that another reader has dealt with. */
export function readRdfa(page: Page, ignored: ReadonlySet<Element> = new Set()): Facts {
  const triples: Triple[] = [];
  const diagnostics: Diagnostic[] = [];
  const profile = PROFILES[page.mediaType as keyof typeof PROFILES] ?? 'xml';
  const parser = new RdfaParser({ baseIRI: page.baseUrl.replace(/#.*/s, ''), profile });
  parser.push = (quad: RdfJs.Quad) => {
    const [subject, predicate, object] = tripleFromRdfJs(quad);
    // Under `lang=""` the parser makes a language string without a language.
    const isUntagged = object.endsWith(`"^^${rdf('langString')}`);
    triples.push([subject, predicate, isUntagged ? literal(valueOf(object)) : object]);
    return true;
  };

  const marked = withAncestors(
    page.elements.filter(
      (element) =>
        RDFA_ATTRIBUTES.some((name) => element.attribs[name] !== undefined) && !ignored.has(element),
    ),
  );
  let current: Element | undefined;
  const feed = (element: Element, isInValue: boolean, isUnderRelation: boolean): void => {
    const { attribs } = element;
    const needsText = isInValue || (attribs.property !== undefined && attribs.content === undefined);
    // Any link below may complete a relation that has no object of its own.
    const needsLinks = isUnderRelation || attribs.rel !== undefined || attribs.rev !== undefined;
    current = element;
    // The parser writes into the attributes. The base is settled already.
    parser.onTagOpen(element.name, element.name === 'base' ? {} : readableCopyOf(attribs));
    for (const child of element.children) {
      if (isText(child) && needsText) parser.onText(child.data);
      else if (isTag(child) && (needsText || needsLinks || marked.has(child))) {
        feed(child, needsText, needsLinks);
      }
    }
    parser.onTagClose();
  };

  try {
    for (const root of page.root.children) if (isTag(root)) feed(root, false, false);
    parser.onEnd();
  } catch {
    const message = 'The RDFa from here on was left out, since the attributes of an element cannot be read.';
    diagnostics.push({
      severity: 'error',
      code: 'rdfa-invalid',
      message,
      ...positionIn(page, current?.startIndex ?? 0),
    });
  }
  return { triples, diagnostics };
}

/** The parser drops an address with a space or a brace in silence. A browser encodes them, but for a URL template. */
function readableCopyOf(attribs: Element['attribs']): Element['attribs'] {
  const copy = { ...attribs };
  for (const name of ['href', 'src']) {
    const address = attribs[name];
    if (address === undefined) continue;
    copy[name] = address.trim().replace(/[ "<>{}|\\[\]`]/g, encodeURIComponent);
    const isValue =
      attribs.property !== undefined && (attribs.rel ?? attribs.typeof ?? attribs.content) === undefined;
    if (!isValue || !isUrlTemplate(address)) continue;
    delete copy[name];
    copy.content = address;
  }
  return copy;
}

function withAncestors(elements: readonly Element[]): Set<ParentNode> {
  const all = new Set<ParentNode>(elements);
  for (const { parent } of all) if (parent) all.add(parent);
  return all;
}
