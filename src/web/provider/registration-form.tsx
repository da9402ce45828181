import type { VNode } from 'preact';
import type { ProviderRegistration, ProviderView } from '../../api/providers.js';
import { get } from '../api.js';
import type { FormValues } from '../components/forms.js';
import { Checkbox, Field, Form } from '../components/forms.js';
import { OntologyChoice } from '../components/ontology-choice.js';
import { useLoaded } from '../use-loaded.js';

const SCHEDULES = ['hourly', 'daily', 'weekly', 'monthly', 'manual'].map((value) => ({ value }));

/** What the built-in extractors read. */
const EXTRACTOR_HINTS: Readonly<Record<string, string>> = {
  annotations: 'data-onto attributes',
  embedded: 'JSON-LD, Microdata, RDFa and meta tags',
  wrappers: 'the layouts that you teach',
  content: 'the main text, for search',
  topics: "each page's type and topics",
  navigation: 'menus and the hierarchy of pages',
  text: 'names and relations in English prose',
  things: 'people, papers, events and more on plain pages',
  tables: 'tables of data',
  records: 'lists of like things',
};

interface Props {
  /** The registration to change; none for a new one. */
  readonly provider?: ProviderView;
  readonly onSubmit: (registration: ProviderRegistration) => unknown;
}

export function RegistrationForm({ provider, onSubmit }: Props): VNode {
  const extractors = useLoaded(() => get<string[]>('api/extractors'), []).value;

  function submit(
    { name = '', email = '', index = '', schedule, ontology, discover, render, include, exclude }: FormValues,
    data: FormData,
  ): unknown {
    const chosen = data.getAll('extractors') as string[];
    const choice = extractors && (chosen.length === extractors.length ? null : chosen);
    return onSubmit({
      name,
      email,
      index,
      schedule,
      ontology,
      discover: Boolean(discover),
      render: Boolean(render),
      extractors: choice,
      include: patternsIn(include),
      exclude: patternsIn(exclude),
    });
  }

  return (
    <Form
      saves
      draft={`registration/${provider?.id ?? ''}`}
      submit={provider ? 'Save' : 'Register'}
      action={submit}
    >
      <Field
        label="Name"
        name="name"
        value={provider?.name}
        required
        hint="Of your institute, project or site."
      />
      <Field
        label="E-mail"
        name="email"
        type="email"
        value={provider?.email}
        required
        hint="Only the operator sees it."
      />
      <Field
        label="Index"
        name="index"
        type="url"
        value={provider?.index}
        required
        hint="The address of a sitemap, a feed, a data catalogue, or a text file with one URL a line."
      />
      <Checkbox
        label="I have no index: this is the site's address, find its pages"
        name="discover"
        checked={provider?.discover}
      />
      <Field
        label="Schedule"
        name="schedule"
        value={provider?.schedule ?? 'daily'}
        required
        suggestions={SCHEDULES}
        hint="Such as daily, weekly, 6h, or cron in UTC."
      />
      <details open={provider !== undefined}>
        <summary>Which pages are read</summary>
        <Field
          label="Only URLs like"
          name="include"
          lines={2}
          value={provider?.include?.join('\n')}
          hint="One pattern a line, such as /people/*, where * stands for anything. Leave it empty for all."
        />
        <Field
          label="No URLs like"
          name="exclude"
          lines={2}
          value={provider?.exclude?.join('\n')}
          hint="Such as /drafts/*. Pages that are left out lose their facts at once."
        />
      </details>
      <details open={provider !== undefined}>
        <summary>How the pages are read</summary>
        <OntologyChoice
          value={provider?.ontology ?? 'ka'}
          hint="Where the names in your pages' annotations come from."
        />
        <fieldset>
          <legend>Extractors</legend>
          {extractors?.map((name) => (
            <Checkbox
              label={name}
              hint={EXTRACTOR_HINTS[name]}
              name="extractors"
              value={name}
              checked={provider?.extractors?.includes(name) ?? true}
            />
          ))}
        </fieldset>
        <Checkbox
          label="Run the pages' scripts first (needs the operator's approval)"
          name="render"
          checked={provider?.render}
        />
      </details>
    </Form>
  );
}

function patternsIn(lines = ''): string[] {
  return lines.split('\n').flatMap((line) => line.trim() || []);
}
