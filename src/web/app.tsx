/** The frame, and which page each address shows. A page's code is loaded when it is first shown. */

import type { ComponentType, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { followLink, hrefOf, useAddress } from './address.js';
import { Page } from './components/page.js';
import { Await } from './components/states.js';
import { GuessSwitch } from './guesses.js';
import { signOut, useIdentity } from './session.js';
import { useLoaded } from './use-loaded.js';

const PAGES = new Map<string, () => Promise<{ default: ComponentType }>>([
  ['', () => import('./pages/home-page.js')],
  ['browse', () => import('./browse/browse-page.js')],
  ['search', () => import('./pages/search-page.js')],
  ['changes', () => import('./pages/changes-page.js')],
  ['template', () => import('./pages/template-page.js')],
  ['example', () => import('./example/example-page.js')],
  ['query', () => import('./editor/editor-page.js')],
  ['entity', () => import('./entity/entity-page.js')],
  ['provide', () => import('./provider/register-page.js')],
  ['provider', () => import('./provider/provider-page.js')],
  ['operator', () => import('./operator/operator-page.js')],
  ['api', () => import('./pages/api-page.js')],
]);

export function App(): VNode {
  const { view, parameters } = useAddress();
  const { role, providerId } = useIdentity();
  const page = useLoaded(async () => (await PAGES.get(view)?.()) ?? { default: NotFound }, [view]);
  const main = useFocusOnChange([view, parameters.iri, parameters.kind].join());
  const link = (target: string, title: string, parameters?: Record<string, string>): VNode => (
    <a href={hrefOf(target, parameters)} aria-current={target === view ? 'page' : undefined}>
      {title}
    </a>
  );

  return (
    <div class="frame" onClick={followLink}>
      <header class="site-header">
        <a class="brand" href={hrefOf('')}>
          Ontoloom
        </a>
        <nav aria-label="Ask">
          {link('browse', 'Browse')}
          {link('search', 'Search')}
          {link('changes', 'Changes')}
          {link('template', 'Questions')}
          {link('example', 'By example')}
          {link('query', 'Query')}
          {link('api', 'API')}
        </nav>
        <GuessSwitch />
        <nav aria-label="Provide">
          {providerId ? link('provider', 'My site', { id: providerId }) : link('provide', 'Add a site')}
          {role !== 'provider' && link('operator', role === 'admin' ? 'Operator' : 'Sign in')}
          {role !== 'anonymous' && (
            <button class="link" onClick={signOut}>
              Sign out
            </button>
          )}
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        <Await loaded={page}>{({ default: Shown }) => <Shown />}</Await>
      </main>
    </div>
  );
}

/** Does for keyboards and screen readers what loading a new page would. */
function useFocusOnChange(view: string): { current: HTMLElement | null } {
  const element = useRef<HTMLElement>(null);
  const shown = useRef(view);
  useEffect(() => {
    if (shown.current === view) return;
    shown.current = view;
    element.current?.focus();
    scrollTo(0, 0);
  }, [view]);
  return element;
}

function NotFound(): VNode {
  return <Page title="No such page" lead={<a href={hrefOf('')}>Go to the home page</a>} />;
}
