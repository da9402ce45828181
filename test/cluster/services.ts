/** What a test gets of the services that the suite shares. */

import { Redis } from 'ioredis';
import { inject } from 'vitest';
import { createDatabase } from '../support/services.js';

export const newDatabase = (name?: string) => createDatabase(inject('postgresUrl'), name);

export async function newQueue() {
  const redis = new Redis(inject('valkeyUrl'));
  const number = await redis.incr('queues');
  redis.disconnect();
  return `${inject('valkeyUrl')}/${number}`;
}

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string;
    valkeyUrl: string;
  }
}
