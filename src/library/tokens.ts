/** Who holds a token. Tokens are random, so a plain hash is enough to store them. */

import { hash, randomBytes } from 'node:crypto';
import { Problem } from '../problems/problem.js';
import type { Settings } from '../settings/settings.js';
import type { Database } from '../store/database.js';
import type { Provider } from '../store/providers.js';
import { listProviders } from '../store/providers.js';

export type Caller =
  | { readonly role: 'anonymous' }
  | { readonly role: 'admin' }
  | { readonly role: 'provider'; readonly provider: Provider };

export function newToken(): { token: string; tokenHash: string } {
  const token = `ol_${randomBytes(32).toString('base64url')}`;
  return { token, tokenHash: hashOf(token) };
}

function hashOf(token: string): string {
  return hash('sha256', token);
}

export class Tokens {
  /** An admin token that ends with this process, for commands run beside it on the same data folder. */
  readonly local = newToken().token;
  readonly #adminHashes: Set<string>;

  constructor(private readonly parts: { database: Database; settings: Settings }) {
    this.#adminHashes = new Set([this.local, parts.settings.adminToken].filter(Boolean).map(hashOf));
  }

  async identify(token: string | undefined): Promise<Caller> {
    if (token === undefined) return { role: 'anonymous' };
    const tokenHash = hashOf(token);
    if (this.#adminHashes.has(tokenHash) || tokenHash === (await this.#storedAdminHash())) {
      return { role: 'admin' };
    }
    const [provider] = await listProviders(this.parts.database, { tokenHash });
    if (provider) return { role: 'provider', provider };
    throw new Problem('unauthenticated', 'This token is not known. The operator can replace a lost one.');
  }

  /** Makes the admin token if there is none yet. This is the only time that it can be read. */
  async ensureAdminToken(): Promise<string | undefined> {
    return this.parts.settings.adminToken || (await this.#storedAdminHash())
      ? undefined
      : this.replaceAdminToken();
  }

  async replaceAdminToken(): Promise<string> {
    if (this.parts.settings.adminToken) {
      throw new Problem('conflict', 'The admin token comes from the setting adminToken. Change it there.');
    }
    const { token, tokenHash } = newToken();
    await this.parts.database.transaction().execute(async (transaction) => {
      await transaction.deleteFrom('adminTokens').execute();
      await transaction.insertInto('adminTokens').values({ tokenHash }).execute();
    });
    return token;
  }

  /** A token in the settings takes the place of the stored one. */
  async #storedAdminHash(): Promise<string | undefined> {
    if (this.parts.settings.adminToken) return undefined;
    return (await this.parts.database.selectFrom('adminTokens').selectAll().executeTakeFirst())?.tokenHash;
  }
}
