/** What the extractors made of one page. */

import type { VNode } from 'preact';
import type { Preview } from '../../api/crawls.js';
import type { GridsView } from '../../api/tables.js';
import { Grid } from '../components/grid.js';
import { Badge } from '../components/page.js';
import { Empty } from '../components/states.js';
import { TripleTable } from '../components/triple-table.js';
import { formatCount, shorten } from '../format.js';

type Triples = Preview['graphs'][number]['triples'];

interface ContentView {
  readonly blocks: readonly { text: string; isMain: boolean }[];
}

export function PageContent({ graphs, views }: Pick<Preview, 'graphs' | 'views'>): VNode {
  const content = views.content as ContentView | undefined;
  const grids = [views.tables, views.records].flatMap((view) => (view as GridsView | undefined)?.grids ?? []);
  const filled = graphs.filter((graph) => graph.triples.length > 0);
  return (
    <>
      <h3>Facts</h3>
      {filled.length === 0 && <Empty>This page gives no facts.</Empty>}
      {filled.map(({ extractor, layer, triples }) => (
        <details open={layer === 'stated'}>
          <summary>
            <strong>{extractor}</strong> <Badge kind={layer} /> {formatCount(triples.length, 'fact')}
          </summary>
          <TripleTable label={`Facts from ${extractor}`} triples={triples} />
        </details>
      ))}
      {content && <Blocks {...content} />}
      {grids.length > 0 && <h3>Tables and lists</h3>}
      {grids.map((grid) => (
        <Grid grid={grid} />
      ))}
    </>
  );
}

function Blocks({ blocks }: ContentView): VNode {
  return (
    <details>
      <summary>
        <strong>Main text</strong>: {blocks.filter((block) => block.isMain).length} of{' '}
        {formatCount(blocks.length, 'block')} kept
      </summary>
      <div class="blocks">
        {blocks.map(({ text, isMain }) => (isMain ? <p>{text}</p> : <del>{shorten(text, 120)}</del>))}
      </div>
    </details>
  );
}

export function Difference({ added, removed }: { added: Triples; removed: Triples }): VNode {
  const parts = Object.entries({ added, removed }).filter(([, triples]) => triples.length > 0);
  return (
    <>
      {parts.map(([kind, triples]) => (
        <details>
          <summary>
            <Badge kind={kind} /> {formatCount(triples.length, 'fact')}
          </summary>
          <TripleTable label={`Facts ${kind}`} triples={triples} />
        </details>
      ))}
    </>
  );
}
