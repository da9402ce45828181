/** Query by example: rows of object, class, attribute and value, beside a picture of the ontology. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OntologyOutline } from '../../rdf/ontology-terms.js';
import { hrefOf, navigate, useAddress } from '../address.js';
import { get, inPath } from '../api.js';
import { OntologyChoice } from '../components/ontology-choice.js';
import { Code, Page } from '../components/page.js';
import { Await, Empty } from '../components/states.js';
import { AnswerTo } from '../results/results.js';
import { useLoaded } from '../use-loaded.js';
import { ClassDisk } from './class-disk.js';
import type { ExampleRow } from './example-rows.js';
import { parseRows, toFLogic } from './example-rows.js';
import { RowEditor } from './row-editor.js';
import { Vocabulary } from './vocabulary.js';

export default function ExamplePage(): VNode {
  const { ontology = 'ka' } = useAddress().parameters;
  const vocabulary = useLoaded(
    async () => new Vocabulary(await get<OntologyOutline>(`api/outlines/${inPath(ontology)}`)),
    [ontology],
  );
  return (
    <Page
      title="Ask by example"
      lead="Choose a class, then the attributes that you know and those that you want."
    >
      <OntologyChoice
        key={ontology}
        value={ontology}
        onChoose={(name) => navigate(hrefOf('example', { ontology: name }))}
      />
      <Await loaded={vocabulary}>{(value) => <Example ontology={ontology} vocabulary={value} />}</Await>
    </Page>
  );
}

function Example({ ontology, vocabulary }: { ontology: string; vocabulary: Vocabulary }): VNode {
  const rows = parseRows(useAddress().parameters.rows);
  const [touched, setTouched] = useState(rows.length - 1);
  const active = Math.min(touched, rows.length - 1);
  const query = toFLogic(rows);
  const setRows = (changed: ExampleRow[]): void =>
    navigate(hrefOf('example', { ontology, rows: JSON.stringify(changed) }), 'replaceState');

  function change(index: number, fields: Partial<ExampleRow>): void {
    const row = { ...rows[index]!, ...fields };
    const fits = !row.attribute || vocabulary.attributesOf(row.className).includes(row.attribute);
    setRows(rows.with(index, fits ? row : { ...row, attribute: undefined, value: undefined }));
  }

  function add(): void {
    const { object, className } = rows.at(-1)!;
    setTouched(rows.length);
    setRows([...rows, { join: 'AND', object, className }]);
  }

  return (
    <div class="beside">
      <div>
        {rows.map((row, index) => (
          <fieldset
            class={index === active ? 'example-row active' : 'example-row'}
            aria-label={`Row ${index + 1}`}
            onFocusIn={() => setTouched(index)}
          >
            <RowEditor
              row={row}
              vocabulary={vocabulary}
              isFirst={index === 0}
              onChange={(fields) => change(index, fields)}
            />
            {rows.length > 1 && (
              <button aria-label="Remove this row" onClick={() => setRows(rows.toSpliced(index, 1))}>
                ✕
              </button>
            )}
          </fieldset>
        ))}
        <p class="actions">
          <button onClick={add}>Add a row</button>
          {query && <a href={hrefOf('query', { query, ontology })}>Open in the editor</a>}
        </p>
        {query ? (
          <>
            <Code>{query}</Code>
            <AnswerTo question={{ path: 'flogic', parameters: { query, ontology } }} />
          </>
        ) : (
          <Empty>Choose a class to see its members.</Empty>
        )}
      </div>
      <ClassDisk
        tree={vocabulary.tree}
        chosen={rows[active]!.className}
        onChoose={(className) => change(active, { className })}
      />
    </div>
  );
}
