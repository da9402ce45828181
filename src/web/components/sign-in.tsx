import type { VNode } from 'preact';
import type { Identity } from '../../api/providers.js';
import { hrefOf, navigate } from '../address.js';
import { call } from '../api.js';
import { signIn } from '../session.js';
import { Field, Form } from './forms.js';
import type { FormValues } from './forms.js';
import { Page } from './page.js';

export function SignInPage(): VNode {
  return (
    <Page
      title="Sign in"
      lead="With the token that you got when you registered your site, or with the operator's."
    >
      <Form inline submit="Sign in" action={enter}>
        <Field
          label="Token"
          name="token"
          type="password"
          required
          hint="Lost it? The operator can give you a new one."
        />
      </Form>
    </Page>
  );
}

async function enter({ token = '' }: FormValues): Promise<void> {
  const identity = await call<Identity>('GET', 'api/me', {
    headers: { authorization: `Bearer ${token.trim()}` },
  });
  signIn(token.trim(), identity);
  if (identity.providerId) navigate(hrefOf('provider', { id: identity.providerId }));
}

export function NewTokenNotice({ token }: { token: string }): VNode {
  return (
    <div class="notice">
      <p>
        <strong>Keep this token.</strong> It is how you sign in, and it is shown only this once.
      </p>
      <p>
        <code class="token">{token}</code>
      </p>
    </div>
  );
}
