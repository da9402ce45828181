import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Term } from '../../rdf/term.js';
import { isIri, isLiteral, valueOf } from '../../rdf/term.js';
import { shorten, shortNameOf } from '../format.js';
import { select } from '../results/answer.js';
import { numberOf } from '../results/bar-chart.js';
import { useLabels } from '../results/labels.js';
import { useLoaded } from '../use-loaded.js';
import type { ExampleRow } from './example-rows.js';
import { JOINS, OBJECTS } from './example-rows.js';
import type { Vocabulary } from './vocabulary.js';
import { ANY_CLASS } from './vocabulary.js';

const MAX_OFFERED_VALUES = 100;
const TYPED = 'typed';

interface RowProps {
  readonly row: ExampleRow;
  readonly vocabulary: Vocabulary;
  readonly onChange: (change: Partial<ExampleRow>) => void;
}

export function RowEditor({ row, vocabulary, onChange, isFirst }: RowProps & { isFirst: boolean }): VNode {
  const named = (names: readonly string[]): Option[] => names.map((name) => [name, name]);
  return (
    <>
      {!isFirst && (
        <Choice
          label="Join"
          value={row.join}
          options={named(JOINS)}
          onChoose={(join) => onChange({ join: join as ExampleRow['join'] })}
        />
      )}
      <Choice
        label="Object"
        value={row.object}
        options={named(OBJECTS)}
        onChoose={(object) => onChange({ object: object as ExampleRow['object'] })}
      />
      <Choice
        label="Class"
        value={row.className}
        options={[['', ANY_CLASS], ...named([...vocabulary.classes.keys()])]}
        onChoose={(className) => onChange({ className })}
      />
      <Choice
        label="Attribute"
        value={row.attribute}
        options={[['', 'none'], ...named(vocabulary.attributesOf(row.className))]}
        onChoose={(attribute) => onChange({ attribute, value: undefined })}
      />
      {row.attribute && (
        <ValueChoice key={row.attribute} row={row} vocabulary={vocabulary} onChange={onChange} />
      )}
    </>
  );
}

/** Offers what the knowledge base holds, so that a whole query can be clicked together. */
function ValueChoice({ row, vocabulary, onChange }: RowProps): VNode {
  const [isTyping, setTyping] = useState(false);
  const attribute = vocabulary.attributes.get(row.attribute ?? '')?.iri;
  const type = vocabulary.classes.get(row.className ?? '')?.iri;
  const query = `SELECT DISTINCT ?value { ?thing ${type ? `a ${type} ;` : ''} ${attribute} ?value } LIMIT ${MAX_OFFERED_VALUES}`;
  const values = useLoaded((signal) => select(query, signal), [query]).value?.map(([value]) => value!) ?? [];
  const labels = useLabels(values);

  const nameOf = (value: Term): string =>
    labels.get(value) ?? (isIri(value) ? shortNameOf(value) : valueOf(value));
  const known = values.map((value): Option => [written(value), shorten(nameOf(value), 60)]);
  const options: Option[] = [
    ['', 'show it'],
    ...new Map(known.sort(([, one], [, other]) => one.localeCompare(other))),
    ...OBJECTS.filter((object) => object !== row.object).map((object): Option => [
      object,
      `the object ${object}`,
    ]),
    [TYPED, 'type a value…'],
  ];
  if (row.value && !options.some(([value]) => value === row.value)) options.push([row.value, row.value]);

  function choose(value: string | undefined): void {
    setTyping(value === TYPED);
    if (value !== TYPED) onChange({ value });
  }
  return (
    <>
      <Choice label="Value" value={isTyping ? TYPED : row.value} options={options} onChoose={choose} />
      {isTyping && (
        <label class="field">
          Text or number
          <input
            onChange={({ currentTarget: { value } }) =>
              onChange({ value: /^-?\d+(?:\.\d+)?$/.test(value) ? value : JSON.stringify(value) })
            }
          />
        </label>
      )}
    </>
  );
}

function written(value: Term): string {
  if (!isLiteral(value)) return value;
  return Number.isNaN(numberOf(value)) ? JSON.stringify(valueOf(value)) : valueOf(value);
}

type Option = [value: string, title: string];

interface ChoiceProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly options: readonly Option[];
  readonly onChoose: (value: string | undefined) => void;
}

function Choice({ label, value, options, onChoose }: ChoiceProps): VNode {
  return (
    <label class={`field ${label.toLowerCase()}`}>
      {label}
      <select
        aria-label={label}
        value={value ?? ''}
        onChange={(event) => onChoose(event.currentTarget.value || undefined)}
      >
        {options.map(([option, title]) => (
          <option key={option} value={option}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
