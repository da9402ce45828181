/** Everything about one provider, for its holder and for the operator. */

import type { VNode } from 'preact';
import type { ProviderView } from '../../api/providers.js';
import { useAddress } from '../address.js';
import { get } from '../api.js';
import { Contradictions } from '../components/contradictions.js';
import { Badge, Page, Tabs } from '../components/page.js';
import { SignInPage } from '../components/sign-in.js';
import { Await } from '../components/states.js';
import { OutsideLink } from '../components/terms.js';
import { CorrectionsTab } from '../correct/corrections-tab.js';
import { WrappersTab } from '../lessons/wrappers-tab.js';
import { useIdentity } from '../session.js';
import { useLoaded } from '../use-loaded.js';
import { CrawlsTab } from './crawls-tab.js';
import { PagesTab } from './pages-tab.js';
import { PreviewTab } from './preview-tab.js';
import { providerPath } from './provider-path.js';
import { SettingsTab } from './settings-tab.js';

export default function ProviderPage(): VNode {
  const { role, providerId } = useIdentity();
  const id = useAddress().parameters.id ?? providerId;
  return role === 'anonymous' || !id ? <SignInPage /> : <Provider id={id} />;
}

function Provider({ id }: { id: string }): VNode {
  const loaded = useLoaded(() => get<ProviderView>(providerPath(id)), [id]);
  return (
    <Await loaded={loaded}>
      {(provider) => {
        const settings = (): VNode => <SettingsTab provider={provider} onChange={loaded.reload} />;
        const tabs = {
          Crawls: () => <CrawlsTab id={id} />,
          Pages: () => <PagesTab id={id} />,
          Preview: () => <PreviewTab id={id} />,
          Wrappers: () => <WrappersTab path={providerPath(id)} />,
          Corrections: () => <CorrectionsTab providerId={id} />,
          Contradictions: () => <Contradictions path={`${providerPath(id)}/contradictions`} />,
          Settings: settings,
        };
        return (
          <Page
            title={provider.name}
            lead={
              <>
                <Badge kind={provider.status} /> <OutsideLink url={provider.index} />
              </>
            }
          >
            {provider.status === 'pending' ? (
              <>
                <p class="notice">
                  This site waits for the operator's approval. Nothing is fetched until then.
                </p>
                {settings()}
              </>
            ) : (
              <Tabs label="Provider" tabs={tabs} keep={{ id }} />
            )}
          </Page>
        );
      }}
    </Await>
  );
}
