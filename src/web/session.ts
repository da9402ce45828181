/** Who is signed in. The token lasts as long as the tab. */

import type { Identity } from '../api/providers.js';
import { useEvent } from './use-event.js';

const KEY = 'ontoloom-session';
const CHANGED = 'sessionchange';

type Session = Identity & { readonly token?: string };

function storedSession(): Session {
  return JSON.parse(sessionStorage.getItem(KEY) ?? '{"role":"anonymous"}') as Session;
}

export function storedToken(): string | undefined {
  return storedSession().token;
}

export function signIn(token: string, identity: Identity): void {
  sessionStorage.setItem(KEY, JSON.stringify({ ...identity, token }));
  dispatchEvent(new Event(CHANGED));
}

export function signOut(): void {
  sessionStorage.removeItem(KEY);
  dispatchEvent(new Event(CHANGED));
}

export function useIdentity(): Identity {
  useEvent(CHANGED);
  return storedSession();
}
