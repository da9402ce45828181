/** A wrapper that is being taught. All of it is one draft, and what is saved is learned from that as it stands. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LearnRequest, PageTree, WrapperTrial } from '../../api/wrappers.js';
import type { Diagnostic } from '../../problems/diagnostic.js';
import type { TermKind } from '../../rdf/ontology-terms.js';
import { hrefWith, navigate } from '../address.js';
import { call, get } from '../api.js';
import { askIfNameIsTaken, putDocument } from '../components/document-editor.js';
import { ActionButton, askFirst, Field, Form } from '../components/forms.js';
import { InView } from '../components/in-view.js';
import { Await } from '../components/states.js';
import { loadOntologyTerms } from '../ontology-terms.js';
import { storedDraft, useDraft } from '../use-draft.js';
import { useLoaded } from '../use-loaded.js';
import type { Clickable } from './inert-page.js';
import { InertPage } from './inert-page.js';
import type { Pick } from './picks.js';
import { examplesOf, PickEditor } from './picks.js';
import { Trial } from './wrapper-trial.js';

export const YAML = 'application/yaml';

interface Lesson {
  readonly name: string;
  readonly className: string;
  readonly picks: readonly Pick[];
  /** The page from which the fields were guessed. */
  readonly like?: string;
  /** The last trial, the request that its wrapper was learned from, and that wrapper before and after any editing. */
  readonly tried?: {
    readonly trial: WrapperTrial;
    readonly request: string;
    readonly learned: string;
    readonly text: string;
  };
}

const keyOf = (path: string): string => `${path}/lesson`;

export function useLesson(path: string): [Lesson, (lesson: Lesson | undefined) => void] {
  return useDraft<Lesson>(keyOf(path), { name: '', className: '', picks: [] });
}

export function WrapperLesson({ path, url }: { path: string; url: string }): VNode {
  const tree = useLoaded(() => get<PageTree>(`${path}/page-tree`, { url }), [path, url]);
  const terms = useLoaded(loadOntologyTerms, []).value ?? [];
  const namesOf = (kind: TermKind): { value: string }[] =>
    terms.flatMap((term) => (term.kind === kind ? { value: term.name } : []));
  const [lesson, setLesson] = useLesson(path);
  const [trialCount, setTrialCount] = useState<number>();
  const { name, className, picks, tried } = lesson;
  // From the stored draft, since clicks may have come while the server was at work.
  const update = (part: Partial<Lesson>): void =>
    setLesson({ ...lesson, ...(storedDraft(keyOf(path)) as Lesson | undefined), ...part });
  const request: LearnRequest = {
    name: name.trim(),
    class: className.trim() || undefined,
    ...(picks.length > 0 ? examplesOf(picks) : { like: url }),
  };
  const isStale = tried?.request !== JSON.stringify(request);
  const wrappers = `${path}/wrappers`;
  const here = picks.filter((pick) => pick.url === url);
  const remove = (pick: Pick): void => update({ picks: picks.filter((other) => other !== pick) });

  function toggle(value: Clickable): void {
    const known = here.find((pick) => pick.node === value.node);
    const attribute = value.text ? undefined : value.element?.attributes.src ? 'src' : 'content';
    const element = value.element && { ...value.element, children: [] };
    if (known) remove(known);
    else update({ picks: [...picks, { ...value, element, url, attribute, part: value.text, property: '' }] });
  }

  /** The wrapper that the screen stands for: the text, or one learned anew if the lesson has changed since. */
  async function present(): Promise<{ learned: string; text: string; diagnostics: readonly Diagnostic[] }> {
    if (tried && !isStale) return { ...tried, diagnostics: [] };
    const unnamed = picks.find((pick) => !pick.property.trim());
    if (unnamed) throw new Error(`Give "${unnamed.part || unnamed.attribute}" a property, or remove it.`);
    if (tried && tried.text !== tried.learned) {
      askFirst('The wrapper is learned anew, without your edits to its text. Go on?');
    }
    const { text, diagnostics } = await call<WrapperTrial>('POST', `${wrappers}/learn`, { json: request });
    return { learned: text, text, diagnostics };
  }

  async function tryOut(): Promise<void> {
    const { learned, text, diagnostics } = await present();
    const tested = await call<WrapperTrial>('POST', `${wrappers}/test`, { json: { text } });
    const ofLearning = diagnostics.filter(
      ({ code }) => !tested.diagnostics.some((other) => other.code === code),
    );
    const trial = { ...tested, diagnostics: [...tested.diagnostics, ...ofLearning] };
    update({ like: request.like, tried: { trial, request: JSON.stringify(request), learned, text } });
    setTrialCount((count = 0) => count + 1);
  }

  async function save(): Promise<void> {
    const { text } = await present();
    await askIfNameIsTaken(wrappers, 'wrapper', request.name);
    await putDocument(wrappers, request.name, text, YAML);
    setLesson(undefined);
    navigate(hrefWith({ url: undefined }));
  }

  return (
    <>
      <div class="beside">
        <Await loaded={tree}>
          {({ nodes }) => (
            <InertPage nodes={nodes} picked={new Set(here.map((pick) => pick.node))} onClick={toggle} />
          )}
        </Await>
        <Form submit={picks.length > 0 ? 'Try it on other pages' : 'Guess the fields'} action={tryOut}>
          <h2>What to read</h2>
          <Field
            label="Name of the wrapper"
            name="name"
            value={name}
            required
            onInput={(typed) => update({ name: typed })}
          />
          <Field
            label="Class"
            name="class"
            value={className}
            suggestions={namesOf('class')}
            hint="What each page describes, such as schema:Book."
            onInput={(typed) => update({ className: typed })}
          />
          {picks.length === 0 && (
            <p class="muted">
              Click each value on the page that you want. For a list, click two of its members.
            </p>
          )}
          {picks.map((pick, index) => (
            <PickEditor
              key={pick.url + pick.node}
              pick={pick}
              properties={namesOf('property')}
              onRemove={() => remove(pick)}
              onChange={(part) => update({ picks: picks.with(index, { ...pick, ...part }) })}
            />
          ))}
        </Form>
      </div>
      {tried && (
        <InView of={trialCount}>
          <h2>What it reads</h2>
          {isStale || tried.text !== tried.trial.text ? (
            <p class="notice actions">
              You have changed the wrapper since it was tried. Saving stores it with your changes.
              <ActionButton action={tryOut}>Try it again</ActionButton>
            </p>
          ) : (
            <Trial {...tried.trial} />
          )}
          <Form submit="Save the wrapper" action={save}>
            {!isStale && (
              <details>
                <summary>The wrapper as text</summary>
                <Field
                  label="The wrapper"
                  name="text"
                  value={tried.text}
                  lines={12}
                  hint="YAML. You can edit it."
                  onInput={(text) => update({ tried: { ...tried, text } })}
                />
              </details>
            )}
          </Form>
        </InView>
      )}
    </>
  );
}
