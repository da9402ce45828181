export type { ExtractedGraph, ExtractedPage, ExtractOptions } from '../extract-page.js';
export { extractPage, PageExtractor } from '../extract-page.js';
export type { DomDocument, DomElement, DomNode } from '../../extract/html/dom-types.js';
