export class EntityLinks {
  constructor(_parts: object) {}

  /** Brings the graphs of links up to date. A crawl calls it before it ends. */
  async update(_providerId: string): Promise<void> {}
}
