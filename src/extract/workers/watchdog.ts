/** The longest delay that a timer takes. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Times one job. The clock starts with its first step, and stands still while a document is fetched. */
export class Watchdog {
  /** The extractor at work. */
  step: string | undefined;
  hasExpired = false;
  readonly #onExpiry: () => void;
  #timeLeftMs: number;
  #runningSince = 0;
  #timer: NodeJS.Timeout | undefined;
  /** The reasons for standing still. The first is that the job has not begun. */
  #holds = 1;

  constructor(limitMs: number, onExpiry: () => void) {
    this.#timeLeftMs = Math.min(limitMs, MAX_DELAY_MS);
    this.#onExpiry = onExpiry;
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
    // Waiting one more turn lets a result in that came while this thread was busy.
    this.#timer = setTimeout(() => setImmediate(() => this.#expire()), Math.max(this.#timeLeftMs, 0));
  }

  #expire(): void {
    if (this.#holds > 0) return;
    this.hasExpired = true;
    this.#onExpiry();
  }
}
