/** A provider's life: registration, approval, change and deletion. */

import { randomUUID } from 'node:crypto';
import { causeOfApproval, changesSince } from '../api/approval.js';
import { ProviderChange, ProviderRegistration } from '../api/providers.js';
import { validate } from '../api/validate.js';
import { checkSchedule, nextRun } from '../crawl/schedule.js';
import { Problem, requireKnown } from '../problems/problem.js';
import type { Transaction } from '../store/database.js';
import { approveAddress, queueMail } from '../store/outbox.js';
import type { Provider } from '../store/providers.js';
import { listProviders, requireProvider, toProviderRow } from '../store/providers.js';
import { eraseTraces } from './erasure.js';
import type { Parts } from './parts.js';
import { deleteExpired, joinLine, leaveLine, withdraw } from './registrations.js';
import { newToken } from './tokens.js';

/** What a provider does by itself may need approval. The library's caller is the operator by default. */
type Actor = 'operator' | 'provider';

const DEFAULTS = { discover: false, render: false, schedule: 'daily', ontology: 'ka', extractors: null };
const MAX_ID_LENGTH = 40;

export class Providers {
  constructor(private readonly parts: Parts) {}

  async list(status?: Provider['status']): Promise<Provider[]> {
    await deleteExpired(this.parts.database, this.parts.settings);
    return listProviders(this.parts.database, { status });
  }

  async get(id: string): Promise<Provider> {
    await deleteExpired(this.parts.database, this.parts.settings);
    return requireProvider(this.parts.database, id);
  }

  /** The operator's registration is active at once, and its first crawl starts. `client` tells registrants apart. */
  async register(
    registration: ProviderRegistration,
    actor: Actor = 'operator',
    client = '',
  ): Promise<Provider & { token: string }> {
    const fields = {
      ...DEFAULTS,
      include: [],
      exclude: [],
      ...definedIn(validate(ProviderRegistration, registration, 'The registration')),
    };
    await this.#checkChoices(fields);
    if (registration.schedule !== undefined) this.#checkSchedule(fields.schedule, actor);
    const status = actor === 'operator' ? 'active' : 'pending';
    const { database, log, settings } = this.parts;
    await deleteExpired(database, settings);

    const { token, tokenHash } = newToken();
    const now = new Date().toISOString();
    const record = {
      ...fields,
      status,
      createdAt: now,
      nextCrawlAt: nextCrawlOf(status, fields.schedule),
    } as const;
    // The log's lock puts registrations in a row, so that many at once cannot pass a limit.
    const provider = await log.commit(async ({ transaction }) => {
      const inserted = await insert(transaction, record, { tokenHash, scheduledBy: actor });
      if (status === 'pending') await joinLine(transaction, settings, { providerId: inserted.id, client });
      else await approveAddress(transaction, inserted.id, inserted.email);
      return inserted;
    });
    await this.#enterStatus(provider);
    return { ...provider, token };
  }

  async change(id: string, change: ProviderChange, actor: Actor = 'operator'): Promise<Provider> {
    const { seen, ...fields } = definedIn(validate(ProviderChange, change, 'The change'));
    if (fields.status && actor !== 'operator') {
      throw new Problem('forbidden', "Only the operator sets a provider's status.");
    }
    await this.#checkChoices(fields);

    const [before, after] = await this.parts.database.transaction().execute(async (transaction) => {
      // Writing first locks the row, so that two changes at once cannot undo each other.
      await transaction.updateTable('providers').set({ id }).where('id', '=', id).execute();
      const old = await requireProvider(transaction, id);
      const unseen = seen ? changesSince(seen, old) : [];
      if (unseen.length > 0) {
        throw new Problem('conflict', `${old.name} has changed since you read it. ${unseen.join(' ')}`);
      }
      const isNewSchedule = fields.schedule !== undefined && fields.schedule !== old.schedule;
      if (isNewSchedule) this.#checkSchedule(fields.schedule!, actor);
      const changed = applyChange(old, fields, actor);
      const setsSchedule = isNewSchedule || (fields.schedule !== undefined && actor === 'operator');
      const row = { ...toProviderRow(changed), ...(setsSchedule && { scheduledBy: actor }) };
      await transaction.updateTable('providers').set(row).where('id', '=', id).execute();
      if (changed.status !== 'pending') await leaveLine(transaction, id);
      if (actor === 'operator' && (fields.email || fields.status === 'active')) {
        await approveAddress(transaction, id, changed.email);
      }
      if (changed.status === 'active' && old.status !== 'active') {
        await queueMail(transaction, this.parts.settings, { providerId: id, event: 'approved', detail: '' });
      }
      return [old, changed] as const;
    });

    if (
      this.parts.settings.smtpUrl &&
      actor === 'provider' &&
      after.status === 'active' &&
      after.email !== before.email
    ) {
      const message = `${after.name} has a new e-mail address. Its mail waits until you approve it again.`;
      this.parts.webhook.notify({ event: 'address-changed', providerId: id, message });
    }
    if (after.status !== before.status) await this.#enterStatus(after);
    else if (fields.ontology || fields.extractors !== undefined || fields.include || fields.exclude) {
      await this.parts.crawler.refresh(id);
    }
    return after;
  }

  /** When this resolves, no query sees the provider's facts, and the store holds none of its text. */
  async delete(id: string): Promise<void> {
    const { database, crawler, log, knowledge } = this.parts;
    await this.get(id);
    // Anyone can register and delete, which must cost little.
    if (await withdraw(database, id)) return;
    await database
      .updateTable('providers')
      .set({ status: 'suspended', nextCrawlAt: null })
      .where('id', '=', id)
      .execute();
    await crawler.stop(id);
    await log.commit(async (commit) => {
      await commit.transaction.insertInto('erasures').values({ id: randomUUID() }).execute();
      await commit.removeGraphs({ providerId: id });
      await commit.noteDocumentChange('corrections');
      await commit.transaction.deleteFrom('documents').where('owner', '=', id).execute();
      await commit.transaction.deleteFrom('usage').where('providerId', '=', id).execute();
      await commit.transaction.deleteFrom('providers').where('id', '=', id).execute();
    });
    await knowledge.catchUp();
    await eraseTraces(this.parts).catch((error: unknown) => {
      const message = "A deleted provider's traces could not be erased. The next start tries again.";
      this.parts.logger.error({ err: error, providerId: id }, message);
    });
  }

  /** The old token stops working. */
  async replaceToken(id: string): Promise<string> {
    await this.get(id);
    const { token, tokenHash } = newToken();
    await this.parts.database.updateTable('providers').set({ tokenHash }).where('id', '=', id).execute();
    return token;
  }

  async #enterStatus(provider: Provider): Promise<void> {
    const { crawler, webhook } = this.parts;
    if (provider.status === 'active') await crawler.request(provider.id, 'registration');
    else {
      await crawler.stop(provider.id);
      await crawler.makeUpFor(provider.id);
    }
    if (provider.status === 'pending') {
      const message = `${provider.name} waits for approval to harvest ${provider.index}.`;
      webhook.notify({ event: 'registration', providerId: provider.id, message });
    }
  }

  #checkSchedule(schedule: string, actor: Actor): void {
    checkSchedule(schedule, actor === 'operator' ? 0 : this.parts.settings.minScheduleMinutes);
  }

  async #checkChoices({ ontology, extractors }: ProviderChange): Promise<void> {
    if (ontology && ontology !== DEFAULTS.ontology) {
      requireKnown('ontology', [ontology], await this.parts.ontologies.outlines());
    }
    if (extractors) requireKnown('extractor', extractors, await this.parts.extraction.extractors());
  }
}

/** An id is made from the name, so that two harvests of the same sites name their graphs alike. */
async function insert(
  transaction: Transaction,
  fields: Omit<Provider, 'id'>,
  internal: { tokenHash: string; scheduledBy: Actor },
): Promise<Provider> {
  const words = fields.name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().slice(0, MAX_ID_LENGTH);
  const stem = words.match(/[a-z\d]+/g)?.join('-') ?? 'provider';
  for (let attempt = 1; ; attempt++) {
    const provider = { id: attempt === 1 ? stem : `${stem}-${attempt}`, ...fields };
    const inserted = await transaction
      .insertInto('providers')
      .values({ ...toProviderRow(provider), ...internal })
      .onConflict((conflict) => conflict.column('id').doNothing())
      .returning('id')
      .executeTakeFirst();
    if (inserted) return provider;
  }
}

function applyChange(before: Provider, fields: Partial<Provider>, actor: Actor): Provider {
  const after = { ...before, ...fields };
  const needsApproval = causeOfApproval(before, after) !== undefined;
  if (actor === 'provider' && needsApproval && before.status === 'active') after.status = 'pending';
  if (after.status !== before.status || after.schedule !== before.schedule) {
    after.nextCrawlAt = nextCrawlOf(after.status, after.schedule);
  }
  return after;
}

function nextCrawlOf(status: Provider['status'], schedule: string): string | null {
  return (status === 'active' && nextRun(schedule, new Date())?.toISOString()) || null;
}

/** An `undefined` member must not hide the value that it would be spread over. */
function definedIn<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;
}
