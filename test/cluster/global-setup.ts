import type { TestProject } from 'vitest/node';
import { startPostgres, startValkey } from '../support/services.js';

export default async function startSharedServices(project: TestProject) {
  const postgres = await startPostgres();
  const valkey = await startValkey().catch(async (error: unknown) => {
    await postgres.close();
    throw error;
  });
  project.provide('postgresUrl', postgres.url);
  project.provide('valkeyUrl', valkey.url);
  return async () => {
    await Promise.all([postgres.close(), valkey.close()]);
  };
}
