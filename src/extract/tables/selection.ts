/** Chooses the tables of a page that hold data. Each is judged alone, and then with the tables that are like it. */

import type { Element } from 'domhandler';
import { isTag } from 'domhandler';
import { getOrInsert } from '../../collections/get-or-insert.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import { quote } from '../../rdf/repair.js';
import type { Content } from '../content/index.js';
import { isFrame } from '../page-model/furniture.js';
import { headingsOf } from '../page-model/headings.js';
import type { Page } from '../page.js';
import { positionIn } from '../source-position.js';
import { closest } from '../tree.js';
import { hasLayoutRole, isDeclaredLayout } from './kind.js';
import { childrenOf } from './slots.js';
import type { Table } from './table.js';
import { readTable } from './table.js';

/** Outside the main content, a table must have a header to count. */
const MIN_MAIN_SHARE = 0.3;
/** Tables without a header are alike only in their markup, so several must vouch for another. */
const MIN_HEADERLESS_PEERS = 2;

const TOO_SPARSE: Diagnostic = {
  severity: 'warning',
  code: 'table-too-sparse',
  message:
    'A table was left out: its spans or its longest row make a grid far larger than its cells fill. Check its colspan and rowspan values.',
};

interface Candidate {
  readonly element: Element;
  table: Table;
  isData: boolean;
  /** Tables like it hold data. */
  hasPeers?: boolean;
}

export function dataTablesOf(
  elements: readonly Element[],
  page: Page,
  content: Content | undefined,
): { tables: Map<Element, Table>; diagnostics: Diagnostic[] } {
  const headings = headingsOf(page);
  const read = elements
    .filter((element) => !hasLayoutRole(element) && !closest(element, isFrame))
    .map((element) => ({ element, table: readTable(element, headings) }));
  const candidates = read.flatMap(({ element, table }): Candidate[] =>
    table ? [{ element, table, isData: holdsData(table, element, content) }] : [],
  );
  const alike = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    for (const likeness of likenessesOf(candidate)) getOrInsert(alike, likeness, () => []).push(candidate);
  }
  for (const group of alike.values()) vouchAmong(group);

  const isSparse = read.some(({ element, table }) => !table && !isDeclaredLayout(element));
  return {
    tables: new Map(candidates.filter(({ isData }) => isData).map(({ element, table }) => [element, table])),
    diagnostics: [...(isSparse ? [TOO_SPARSE] : []), ...leftOutAmong(candidates, page)],
  };
}

function holdsData({ kind, hasHeader }: Table, element: Element, content: Content | undefined): boolean {
  if (kind === 'layout') return false;
  return hasHeader || (content?.mainShareOf(element) ?? 1) >= MIN_MAIN_SHARE;
}

/** Tables are alike by their header, or else by their width and markup. */
function likenessesOf({ element, table }: Candidate): string[] {
  const { attribs, parent } = element;
  const holder = parent && isTag(parent) ? `${parent.name}.${parent.attribs.class}` : '';
  const markup = JSON.stringify([table.fullHeader.length, attribs.class, holder]);
  return table.hasHeader ? [JSON.stringify(table.fullHeader), markup] : [markup];
}

/** One table may be short, be sorted by chance, or have a row called "Next". The others show what it is. */
function vouchAmong(group: readonly Candidate[]): void {
  const peers = group.filter(({ isData }) => isData).map(({ table }) => table);
  const header = group[0]!.table.fullHeader.join();
  const shareHeader = group.every(({ table }) => table.hasHeader && table.fullHeader.join() === header);
  if (peers.length < (shareHeader ? 1 : Math.max(MIN_HEADERLESS_PEERS, group.length / 2))) return;

  const isVertical = peers.filter(({ kind }) => kind === 'vertical').length > peers.length / 2;
  const haveHeaders = peers.filter(({ hasHeader }) => hasHeader).length > peers.length / 2;
  for (const candidate of group.filter(({ isData }) => !isData)) {
    const { table } = candidate;
    if (table.rows.some((row) => row.some((cell) => 'hasLayout' in cell && cell.hasLayout))) continue;
    if (!shareHeader && (haveHeaders !== table.hasHeader || isDeclaredLayout(candidate.element))) continue;
    candidate.hasPeers = true;
    candidate.isData = table.rows.length > 0 && table.header.length >= (table.hasHeader ? 1 : 2);
    candidate.table = { ...table, kind: isVertical ? 'vertical' : 'relational' };
  }
}

/** Plain layout goes without saying. A table with a header, or one like those that gave facts, does not. */
function leftOutAmong(candidates: readonly Candidate[], page: Page): Diagnostic[] {
  const hasHeaderCells = (element: Element): boolean =>
    childrenOf(element, /^t(?:head|body)$/)
      .flatMap((section) => childrenOf(section, /^tr$/))
      .some((row) => childrenOf(row, /^th$/).length > 0);
  const leftOut = candidates.filter(
    ({ element, table, isData, hasPeers }) =>
      !isData &&
      (hasPeers || table.kind !== 'layout' || (hasHeaderCells(element) && !isDeclaredLayout(element))),
  );
  const [first] = leftOut;
  if (!first) return [];
  const message = `Tables that gave no facts: ${leftOut.length}, the first under ${quote(first.table.title)}. Each has one column or no rows, looks like a form or a calendar, or stands outside the main content without a header.`;
  return [
    { severity: 'info', code: 'table-left-out', message, ...positionIn(page, first.element.startIndex ?? 0) },
  ];
}
