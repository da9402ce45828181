/**
 * The one protocol between threads and between processes. Each end offers an object of functions, and calls
 * those of the other end. Calls may overlap, and run both ways.
 */

import type { Transferable } from 'node:worker_threads';
import type { ProblemKind } from '../problems/problem.js';
import { messageOf, Problem } from '../problems/problem.js';

/** A call without an `id` wants no answer. */
export type Message =
  | { readonly id?: number; readonly name: string; readonly inputs: readonly unknown[] }
  | { readonly id: number; readonly value: unknown }
  | { readonly id: number; readonly error: PlainError };

/** An error loses its class on the way, so it travels as data. */
export interface PlainError {
  readonly message: string;
  readonly stack: string | undefined;
  readonly problem?: { readonly kind: ProblemKind; readonly details: Problem['details'] };
}

export interface Port {
  send(message: Message, moved: readonly Transferable[]): void;
  listen(receive: (message: Message) => void): void;
}

export type Inputs<Call> = Call extends (...inputs: infer Values) => unknown ? Values : never;
export type Output<Call> = Call extends (...inputs: never) => infer Value ? Awaited<Value> : never;

/** An answer whose buffers go to the other thread without a copy. The caller gets the `value`. */
export class Moved<Value> {
  constructor(
    readonly value: Value,
    readonly buffers: readonly Transferable[],
  ) {}
}

/** What an end must offer to be called as `Calls`. */
export type Offer<Calls> = {
  readonly [Name in keyof Calls]: (
    ...inputs: Inputs<Calls[Name]>
  ) => Output<Calls[Name]> | Promise<Output<Calls[Name]> | Moved<Output<Calls[Name]>>>;
};

/** `Remote` is what the other end offers, and `Local` what this one does. */
export class Channel<Remote, Local> {
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #closedBy: Error | undefined;

  constructor(
    private readonly port: Port,
    private readonly offer: Offer<Local>,
  ) {
    port.listen((message) => this.#receive(message));
  }

  get isClosed(): boolean {
    return this.#closedBy !== undefined;
  }

  /** Gives what the other end's function gives, or throws what it throws. */
  call<Name extends keyof Remote & string>(
    name: Name,
    ...inputs: Inputs<Remote[Name]>
  ): Promise<Output<Remote[Name]>> {
    if (this.#closedBy) return Promise.reject(this.#closedBy);
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.port.send({ id, name, inputs }, []);
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /** Calls without waiting. An error at the other end is uncaught there. */
  tell<Name extends keyof Remote & string>(name: Name, ...inputs: Inputs<Remote[Name]>): void {
    this.port.send({ name, inputs }, []);
  }

  /** Open and later calls fail with the reason, and the other end is no longer heard. */
  close(reason: Error): void {
    this.#closedBy ??= reason;
    for (const caller of this.#waiting.values()) caller.reject(reason);
    this.#waiting.clear();
  }

  #receive(message: Message): void {
    if (this.#closedBy) return;
    if ('name' in message) {
      const { id, name, inputs } = message;
      const run = (): unknown => Reflect.apply(this.offer[name as keyof Local], this.offer, inputs);
      if (id === undefined) run();
      else void this.#answer(id, run);
      return;
    }
    const caller = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if ('error' in message) caller?.reject(fromPlainError(message.error));
    else caller?.resolve(message.value);
  }

  async #answer(id: number, run: () => unknown): Promise<void> {
    try {
      const value = await run();
      if (value instanceof Moved) this.port.send({ id, value: value.value }, value.buffers);
      else this.port.send({ id, value }, []);
    } catch (error) {
      this.port.send({ id, error: toPlainError(error) }, []);
    }
  }
}

export function toPlainError(error: unknown): PlainError {
  return {
    message: messageOf(error),
    stack: error instanceof Error ? error.stack : undefined,
    ...(error instanceof Problem && { problem: { kind: error.kind, details: error.details } }),
  };
}

export function fromPlainError({ message, stack, problem }: PlainError): Error {
  const error = problem ? new Problem(problem.kind, message, problem.details) : new Error(message);
  return Object.assign(error, { stack });
}
