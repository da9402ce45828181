import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Correction } from '../../api/corrections.js';
import type { FormValues } from '../components/forms.js';
import { Field, Form } from '../components/forms.js';
import type { Correct } from './corrections-path.js';

interface Way {
  /** What the one value that it needs is called. */
  readonly asks: string;
  make(term: string, value: string, property: string): Correction;
}

const ADD_TEXT = 'Add a fact with a text';
const ADD_LINK = 'Add a link';
const WAYS: Readonly<Record<string, Way>> = {
  'Rename it': { asks: 'New name', make: (term, label) => ({ kind: 'rename', term, label }) },
  [ADD_TEXT]: {
    asks: 'Text',
    make: (subject, value, predicate) => ({
      kind: 'add',
      subject,
      predicate,
      object: { type: 'literal', value },
    }),
  },
  [ADD_LINK]: {
    asks: 'Target (an IRI)',
    make: (subject, object, predicate) => ({ kind: 'add', subject, predicate, object }),
  },
  'Move this class': {
    asks: 'New superclass (an IRI)',
    make: (term, parent) => ({ kind: 'move', term, parent }),
  },
  'Merge it into another': {
    asks: 'The one that stays (an IRI)',
    make: (term, into) => ({ kind: 'merge', term, into }),
  },
  "Map it to an ontology's term": {
    asks: 'Term, such as schema:Country',
    make: (term, to) => ({ kind: 'map', term, to }),
  },
};

export function CorrectionForm({ term, correct }: { term: string; correct: Correct }): VNode {
  const [chosen, setChosen] = useState(Object.keys(WAYS)[0]!);
  const way = WAYS[chosen]!;

  async function submit({ value = '', property = '' }: FormValues): Promise<string> {
    await correct(way.make(term, value.trim(), property.trim()));
    return 'Corrected.';
  }

  return (
    <details>
      <summary>Correct it</summary>
      <Form submit="Correct" action={submit}>
        <Field
          label="Correction"
          name="way"
          choices={Object.keys(WAYS)}
          onInput={setChosen}
          hint="It lasts through recrawls, and can be undone."
        />
        {[ADD_TEXT, ADD_LINK].includes(chosen) && (
          <Field label="Property" name="property" required hint="Such as schema:email." />
        )}
        <Field key={chosen} label={way.asks} name="value" required />
      </Form>
    </details>
  );
}
