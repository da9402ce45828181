import type { VNode } from 'preact';
import type { FoundTable } from '../../api/tables.js';
import { get } from '../api.js';
import { Grid } from '../components/grid.js';
import { Await, Empty } from '../components/states.js';
import { OutsideLink } from '../components/terms.js';
import { useLoaded } from '../use-loaded.js';

export function TableHits({ words }: { words: string }): VNode {
  const found = useLoaded(
    (signal) => get<{ tables: FoundTable[] }>('api/tables', { q: words }, signal),
    [words],
  );
  return (
    <Await loaded={found}>
      {({ tables }) => (
        <>
          {tables.length === 0 && <Empty>No table or list has these words.</Empty>}
          {tables.map((table) => (
            <>
              <Grid grid={table} />
              <small>
                <OutsideLink url={table.page} />
              </small>
            </>
          ))}
        </>
      )}
    </Await>
  );
}
