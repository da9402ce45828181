/** CPU time, which other load on the machine hardly changes. */

/** What this process has used so far. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function cpuSecondsOf(work: () => unknown): number {
  const start = cpuSeconds();
  work();
  return cpuSeconds() - start;
}
