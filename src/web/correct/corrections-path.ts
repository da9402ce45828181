import type { Correction } from '../../api/corrections.js';
import { send } from '../api.js';
import { providerPath } from '../provider/provider-path.js';
import { useIdentity } from '../session.js';

/** The operator's corrections hold for all providers; a provider's, for its own facts. */
export function correctionsPath(providerId: string | undefined): string {
  return providerId ? `${providerPath(providerId)}/corrections` : 'api/corrections';
}

export type Correct = (correction: Correction) => Promise<void>;

/** How whoever is signed in makes a correction; nothing for a visitor. */
export function useCorrect(onChange: () => void): Correct | undefined {
  const { role, providerId } = useIdentity();
  return role === 'anonymous'
    ? undefined
    : (json) => send('POST', correctionsPath(providerId), { json }).then(onChange);
}
