/** Microformats 2 and their classic forms, as schema.org triples. The library is given only the marked parts. */

import type { ChildNode, Element } from 'domhandler';
import { isTag, isText } from 'domhandler';
import { escapeAttribute, escapeText } from 'entities/escape';
import { mf2 } from 'microformats-parser';
import type { BlankNode, Term, Triple } from '../../rdf/term.js';
import { blankNode, iri, literal } from '../../rdf/term.js';
import { rdf, schema } from '../../rdf/vocabulary.js';
import { addressIn } from '../addresses.js';
import type { Facts } from '../extractor.js';
import { isTextless } from '../page-model/visibility.js';
import type { Page } from '../page.js';
import { collapseSpace } from '../tree.js';
import { hasClassAmong, isModernRoot, isRoot, PROPERTIES, TYPES } from './microformats-classes.js';

type Item = ReturnType<typeof mf2>['items'][number];
type Value = Item['properties'][string][number];

const NAMESPACE = 'http://microformats.org/profile/';
const LINK_PROPERTIES = new Set(['url', 'photo', 'logo']);
const VOID_ELEMENTS = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

const isClassicEntry = hasClassAmong(['hentry']);
const isEntryProperty = hasClassAmong(['entry-title', 'entry-summary', 'published', 'updated', 'author']);

/** The items below some elements, as the microformats parsing specification gives them. */
export function parseMicroformats(nodes: readonly ChildNode[], baseUrl: string): ReturnType<typeof mf2> {
  return mf2(nodes.map(markupOf).join(''), { baseUrl });
}

/** `roots` are the outermost elements that open a microformat. */
export function readMicroformats(roots: readonly Element[], page: Page): Facts {
  let items: Item[];
  try {
    const markup = roots
      .map((root) => (isBlogEntry(root) ? entryMarkupOf(root) : markupOf(root)))
      .map(asBlock);
    ({ items } = mf2(markup.join(''), { baseUrl: page.baseUrl }));
  } catch {
    const message = 'The microformats were left out, since a link or an element in them cannot be read.';
    return { triples: [], diagnostics: [{ severity: 'error', code: 'microformats-invalid', message }] };
  }
  const triples: Triple[] = [];
  for (const item of items) addItem(item, triples);
  return { triples };
}

function addItem(item: Item, triples: Triple[]): BlankNode | undefined {
  const type = item.type?.map((name) => TYPES.get(name)).find(Boolean);
  const properties = Object.entries(item.properties).filter(([, values]) => values.length > 0);
  for (const child of item.children ?? []) addItem(child, triples);
  if (!type || properties.length === 0) return undefined;

  const node = blankNode(`microformat${triples.length}`);
  const { name, org } = item.properties;
  const isOrganization = type === 'Person' && org !== undefined && (!name || name[0] === org[0]);
  triples.push([node, rdf('type'), schema(isOrganization ? 'Organization' : type)]);
  for (const [property, values] of properties) {
    const mapped = isOrganization && property === 'org' ? 'name' : PROPERTIES.get(property);
    for (const value of values) {
      const object = objectOf(property, value, triples);
      triples.push([node, mapped ? schema(mapped) : iri(NAMESPACE + property), object]);
    }
  }
  return node;
}

function objectOf(property: string, value: Value, triples: Triple[]): Term {
  const node = typeof value === 'object' && 'properties' in value ? addItem(value, triples) : undefined;
  const text = plainValueOf(value);
  if (node) return node;
  return LINK_PROPERTIES.has(property) && URL.canParse(text)
    ? iri(text)
    : literal(addressIn(collapseSpace(text)));
}

function plainValueOf(value: Value | undefined): string {
  return typeof value === 'object' ? plainValueOf(value.value) : (value ?? '');
}

function isBlogEntry(element: Element): boolean {
  return isClassicEntry(element) && !isModernRoot(element);
}

/** Blog themes put `hentry` around every post. Its text is the `content` extractor's, so only the rest is read. */
function entryMarkupOf(entry: Element): string {
  const partsOf = (element: Element): string[] =>
    element.children.filter(isTag).flatMap((child) => {
      if (isBlogEntry(child)) return [asBlock(entryMarkupOf(child))];
      const isPart =
        isEntryProperty(child) || isRoot(child) || /\b(?:tag|bookmark)\b/.test(child.attribs.rel ?? '');
      return isPart ? [asBlock(markupOf(child))] : partsOf(child);
    });
  return `<div class="hentry">${partsOf(entry).join('')}</div>`;
}

/** A cell or a body means nothing out of its place, and a second parse would drop it. */
function asBlock(markup: string): string {
  if (/^<(?:t[dhr]|tbody|thead|tfoot|caption)\b/.test(markup)) return `<table>${markup}</table>`;
  return markup.replace(/^<(html|body)\b(.*)<\/\1>$/s, '<div$2</div>');
}

function markupOf(node: ChildNode): string {
  if (isText(node)) return escapeText(node.data);
  if (!isTag(node) || isTextless(node)) return '';
  const attributes = Object.entries(node.attribs).map(
    ([name, value]) => ` ${name}="${escapeAttribute(value)}"`,
  );
  const start = `<${node.name}${attributes.join('')}>`;
  return VOID_ELEMENTS.test(node.name)
    ? start
    : `${start}${node.children.map(markupOf).join('')}</${node.name}>`;
}
