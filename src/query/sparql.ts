export class Sparql {
  constructor(_parts: object) {}

  /** Resolves once queries can be answered. The first query calls it too. */
  async start(): Promise<void> {}

  get isReady(): boolean {
    return true;
  }

  async close(): Promise<void> {}
}
