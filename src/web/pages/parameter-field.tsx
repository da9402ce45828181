/** The field for one of a template's parameters: a date picker, a number, a text, or a thing by its name. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Suggestion, TemplateParameter } from '../../api/templates.js';
import { inPlainWords, plainNameOf } from '../../rdf/plain-words.js';
import { iri, localNameOf } from '../../rdf/term.js';
import { get, inPath } from '../api.js';
import { Field } from '../components/forms.js';
import { prefixedNameOf } from '../format.js';
import { useLayers } from '../guesses.js';
import { useLabels } from '../results/labels.js';
import { useLoaded } from '../use-loaded.js';

const HINTS = {
  string: 'Text',
  iri: 'A name or a web address',
  number: 'A number',
  integer: 'A whole number',
  typed: 'A value',
};

/** The browser's own pickers, by datatype. */
const PICKERS = new Map<string, { type: 'date' | 'datetime-local' | 'time' | 'month'; hint: string }>([
  ['date', { type: 'date', hint: 'A day' }],
  ['dateTime', { type: 'datetime-local', hint: 'A day and time' }],
  ['time', { type: 'time', hint: 'A time' }],
  ['gYearMonth', { type: 'month', hint: 'A month, such as 2024-05' }],
]);

/** The IRIs that the names on offer stand for, by parameter and name. Empty where a name is shared. */
export type Meanings = Map<string, string>;

/** What the server takes for what a field shows. */
export function valueFor(parameter: TemplateParameter, shown: string, meanings: Meanings): string {
  // The pickers leave out the seconds.
  if (pickerOf(parameter) && /(?:^|T)\d\d:\d\d$/.test(shown)) return `${shown}:00`;
  return meanings.get(`${parameter.name} ${shown}`) || shown;
}

function pickerOf({ datatype }: TemplateParameter): ReturnType<typeof PICKERS.get> {
  return datatype ? PICKERS.get(localNameOf(iri(datatype))) : undefined;
}

interface Props {
  readonly template: string;
  readonly parameter: TemplateParameter;
  readonly meanings: Meanings;
}

/** One field, or for a parameter that takes several values as many as are wanted. */
export function ParameterFields({ values = [], ...props }: Props & { values?: readonly string[] }): VNode {
  const { name, multiple, default: fallback } = props.parameter;
  const [count, setCount] = useState(multiple ? Math.max(1, values.length) : 1);
  return (
    <>
      {Array.from({ length: count }, (_none, place) => (
        <ParameterField
          {...props}
          place={place}
          value={values[place] ?? (place === 0 ? fallback : undefined)}
        />
      ))}
      {multiple && (
        <div class="actions">
          <button type="button" onClick={() => setCount(count + 1)}>
            Another {inPlainWords(name).toLowerCase()}
          </button>
        </div>
      )}
    </>
  );
}

function ParameterField({
  template,
  parameter,
  place,
  value,
  meanings,
}: Props & { place: number; value?: string }): VNode {
  const { name, type } = parameter;
  const required = parameter.required && place === 0;
  const picker = pickerOf(parameter);
  const [typed, setTyped] = useState('');
  const path = `api/template-suggestions/${inPath(template)}`;
  const query = { parameter: name, q: typed.slice(0, 200), layers: useLayers() };
  const offered =
    useLoaded(async (signal) => (picker ? [] : get<Suggestion[]>(path, query, signal)), [path, query])
      .value ?? [];
  const given = type === 'iri' && value && /^\w+:\S+$/.test(value) ? iri(value) : undefined;
  const givenLabel = useLabels([given]).get(given!);

  const titleOf = ({ value: address, label }: Suggestion): string | undefined =>
    type === 'iri' && label && prefixedNameOf(iri(address)) ? plainNameOf(iri(address), label) : label;
  const current = given && { value: value!, label: givenLabel };
  for (const known of current ? [current, ...offered] : offered) {
    const key = `${name} ${titleOf(known)}`;
    if (known.label) meanings.set(key, (meanings.get(key) ?? known.value) === known.value ? known.value : '');
  }

  // A name that several things have is left to the server, which then offers them to choose from.
  const shown = (current && titleOf(current)) ?? value;
  const suggestions = [...new Set(offered.map((each) => titleOf(each) ?? each.value))].map((title) => ({
    value: title,
  }));
  const hint = picker?.hint ?? HINTS[type];
  return (
    <Field
      label={place === 0 ? inPlainWords(name) : `${inPlainWords(name)} ${place + 1}`}
      name={name}
      type={picker?.type}
      value={picker ? shown?.replace(/(?:Z|[+-]\d\d:\d\d)$/, '') : shown}
      required={required}
      hint={required ? hint : `${hint}; optional`}
      suggestions={picker ? undefined : suggestions}
      onInput={(text) => picker || meanings.has(`${name} ${text}`) || setTyped(text)}
    />
  );
}
