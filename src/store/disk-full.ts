import { Problem } from '../problems/problem.js';

/** SQLite's, the system's and PostgreSQL's words for it. A file size limit shows as a failed write. */
const DISK_FULL_CODES = new Set([
  'SQLITE_FULL',
  'SQLITE_IOERR_WRITE',
  'SQLITE_IOERR_SHMSIZE',
  'ENOSPC',
  '53100',
]);

/** The problem to report if an error means that the disk is full. The failed transaction was rolled back. */
export function diskFullProblem(error: unknown): Problem | undefined {
  if (!(error instanceof Error && 'code' in error && DISK_FULL_CODES.has(String(error.code)))) {
    return undefined;
  }
  return new Problem(
    'disk-full',
    'The disk that holds the data is full. Nothing stored was lost: free some space and try again.',
  );
}
