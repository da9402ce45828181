/** Times one job. The clock starts with its first step, and stands still while a document is fetched. */
export class Watchdog {
  /** The extractor at work. */
  step: string | undefined;
  readonly #expiry = new AbortController();
  #timeLeftMs: number;
  #runningSince = 0;
  #timer: NodeJS.Timeout | undefined;
  /** The reasons for standing still. The first is that the job has not begun. */
  #holds = 1;

  constructor(limitMs: number) {
    this.#timeLeftMs = limitMs;
  }

  get signal(): AbortSignal {
    return this.#expiry.signal;
  }

  begin(step: string): void {
    if (this.step === undefined) this.#release();
    this.step = step;
  }

  async waitFor<Value>(work: Promise<Value>): Promise<Value> {
    this.hold();
    return work.finally(() => this.#release());
  }

  hold(): void {
    if (this.#holds++ > 0) return;
    clearTimeout(this.#timer);
    this.#timeLeftMs -= performance.now() - this.#runningSince;
  }

  #release(): void {
    if (--this.#holds > 0) return;
    this.#runningSince = performance.now();
    // Waiting one more turn lets an answer in that came while this thread was busy.
    const expire = (): void => void setImmediate(() => this.#holds === 0 && this.#expiry.abort());
    this.#timer = setTimeout(expire, Math.min(Math.max(this.#timeLeftMs, 0), 2 ** 31 - 1));
  }
}
