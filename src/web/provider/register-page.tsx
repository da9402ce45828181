import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ProviderRegistration, RegisteredProvider } from '../../api/providers.js';
import { hrefOf } from '../address.js';
import { call } from '../api.js';
import { Page } from '../components/page.js';
import { NewTokenNotice } from '../components/sign-in.js';
import { signIn, useIdentity } from '../session.js';
import { RegistrationForm } from './registration-form.js';

export default function RegisterPage(): VNode {
  const { role } = useIdentity();
  const [registered, setRegistered] = useState<RegisteredProvider>();

  async function register(json: ProviderRegistration): Promise<void> {
    const provider = await call<RegisteredProvider>('POST', 'api/providers', { json });
    // The operator, whose registrations are active at once, stays signed in as such.
    if (provider.status === 'pending') signIn(provider.token, { role: 'provider', providerId: provider.id });
    setRegistered(provider);
  }

  if (!registered) {
    const lead = (
      <>
        Its pages are read on a schedule, and what they say joins the knowledge base.{' '}
        {role === 'anonymous' && (
          <>
            Registered already? <a href={hrefOf('provider')}>Sign in</a>.
          </>
        )}
      </>
    );
    return (
      <Page title="Add a site" lead={lead}>
        <RegistrationForm onSubmit={register} />
      </Page>
    );
  }
  const lead =
    registered.status === 'pending'
      ? 'The first crawl starts when the operator approves it.'
      : 'The first crawl has started.';
  return (
    <Page title={`${registered.name} is registered`} lead={lead}>
      <NewTokenNotice token={registered.token} />
      <a class="button primary" href={hrefOf('provider', { id: registered.id })}>
        See its status
      </a>
    </Page>
  );
}
