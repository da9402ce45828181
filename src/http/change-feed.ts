/** Changes as an Atom feed (RFC 4287), paged as RFC 5005 describes. */

import { gapOf, linesOf, titleOf } from '../api/change-words.js';
import type { ChangesQuery, ThingChange, ThingChanges } from '../api/changes.js';

export const ATOM = 'application/atom+xml';
export const FEED_PATH = '/api/changes.atom';

const NOT_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export function feedOf(page: ThingChanges, query: ChangesQuery, urlOf: (path: string) => string): string {
  const addressOf = (path: string, parameters: object): string => {
    const search = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
    return urlOf(search ? `${path}?${search}` : path);
  };
  const { after: _after, limit: _limit, ...filters } = query;
  const gap = gapOf(page);
  const entryOf = (change: ThingChange): string[] => [
    '<entry>',
    element('id', `urn:ontoloom:change:${change.id}`),
    element('title', titleOf(change)),
    element('updated', change.at),
    `<author>${element('name', change.provider)}</author>`,
    change.change === 'gone' ? '' : link('alternate', addressOf('/app/entity', { iri: change.thing.iri })),
    `<category scheme="urn:ontoloom:change" term="${change.change}"/>`,
    ...change.classes.map(({ iri, label }) => `<category term="${escape(iri)}" label="${escape(label)}"/>`),
    `<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">`,
    ...[change.thing.iri, ...linesOf(change)].map((line) => element('p', line)),
    '</div></content>',
    '</entry>',
  ];
  const lines = [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element('id', addressOf(FEED_PATH, filters)),
    element('title', ['What changed', query.provider, query.class, query.change].filter(Boolean).join(' · ')),
    gap ? element('subtitle', gap) : '',
    element('updated', page.changes[0]?.at ?? page.historyFrom ?? new Date().toISOString()),
    `<author>${element('name', 'Ontoloom')}</author>`,
    link('self', addressOf(FEED_PATH, query)),
    link('alternate', addressOf('/app/changes', filters)),
    page.next ? link('next', addressOf(FEED_PATH, { ...query, after: page.next })) : '',
    ...page.changes.flatMap(entryOf),
    '</feed>',
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

function element(name: string, text: string): string {
  return `<${name}>${escape(text)}</${name}>`;
}

function link(relation: string, address: string): string {
  return `<link rel="${relation}" href="${escape(address)}"/>`;
}

/** One character that XML cannot hold would make readers refuse the whole feed. */
function escape(text: string): string {
  return text.replace(NOT_XML, '\uFFFD').replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
