import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { NewToken, ProviderRegistration, ProviderView } from '../../api/providers.js';
import { hrefOf, navigate } from '../address.js';
import { call, send } from '../api.js';
import { ActionButton } from '../components/forms.js';
import { NewTokenNotice } from '../components/sign-in.js';
import { signIn, signOut, useIdentity } from '../session.js';
import { providerPath } from './provider-path.js';
import { RegistrationForm } from './registration-form.js';

export function SettingsTab({ provider, onChange }: { provider: ProviderView; onChange: () => void }): VNode {
  const identity = useIdentity();
  const [newToken, setNewToken] = useState<string>();
  const path = providerPath(provider.id);

  async function save(json: ProviderRegistration): Promise<string> {
    await send('PATCH', path, { json });
    onChange();
    return 'Saved.';
  }

  async function replaceToken(): Promise<void> {
    const { token } = await call<NewToken>('POST', `${path}/token`);
    if (identity.role === 'provider') signIn(token, identity);
    setNewToken(token);
  }

  async function remove(): Promise<void> {
    await send('DELETE', path);
    navigate(hrefOf(''));
    if (identity.role === 'provider') signOut();
  }

  return (
    <>
      <RegistrationForm provider={provider} onSubmit={save} />
      <h2>Token and deletion</h2>
      <div class="actions">
        <ActionButton action={replaceToken} warning="The present token will stop working. Replace it?">
          Replace the token
        </ActionButton>
        <ActionButton action={remove} warning={`Delete ${provider.name} with all its facts?`}>
          Delete this provider
        </ActionButton>
      </div>
      {newToken && <NewTokenNotice token={newToken} />}
    </>
  );
}
