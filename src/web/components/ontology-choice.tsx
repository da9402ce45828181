import type { VNode } from 'preact';
import { get } from '../api.js';
import { useLoaded } from '../use-loaded.js';
import { Field } from './forms.js';

export function OntologyChoice({
  value,
  hint,
  onChoose,
}: {
  value: string;
  hint?: string;
  onChoose?: (name: string) => void;
}): VNode {
  const ontologies = useLoaded(() => get<{ name: string }[]>('api/ontologies'), []);
  const choices = ontologies.value?.map((ontology) => ontology.name) ?? [value];
  return (
    <Field label="Ontology" name="ontology" value={value} hint={hint} choices={choices} onInput={onChoose} />
  );
}
