/**
 * `hierarchy [MANUAL...]`: the share of pages that get the parent which their own "Up" link names. The extractor is not
 * shown that link. Each manual is a folder of HTML in `manuals`.
 */

import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { selectOne } from 'css-select';
import type { AnyNode, Element } from 'domhandler';
import { parsePage } from 'ontoloom';
import { dataSetPath } from '../../data-sets.js';
import { ORIGIN } from '../../navigation/manual.js';
import predict from '../../predict/tasks/hierarchy.js';
import type { Row } from '../tally.js';
import { shareOf } from '../tally.js';

/** DocBook and Sphinx give the link the access key U. Both paths are relative to the manual's folder. */
export function statedParentOf(file: string, body: string | Buffer): string | undefined {
  const link = selectOne<AnyNode, Element>('a[accesskey=u i]', parsePage({ url: ORIGIN, body }).root);
  const target = link?.attribs.href?.split('#')[0];
  return target ? posix.join(posix.dirname(file), target) : undefined;
}

export default function* score(manuals: string[]): Generator<Row> {
  for (const manual of manuals.length > 0 ? manuals : readdirSync(dataSetPath('manuals'))) {
    const folder = dataSetPath('manuals', manual);
    const pages = [...predict([folder])]
      .map(({ id, parent }) => ({ parent, stated: statedParentOf(id, readFileSync(join(folder, id))) }))
      .filter(({ stated }) => stated !== undefined);
    yield [
      manual,
      { pages: pages.length, accuracy: shareOf(pages, ({ parent, stated }) => parent === stated) },
    ];
  }
}
