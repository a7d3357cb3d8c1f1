/**
 * A read that was started before it is needed. Once it has finished, its value is
 * available synchronously. If it fails, only a caller that uses it gets the error.
 * @template T
 */
export class Prefetch {
  /** @type {T | undefined} */
  #value;
  #promise;

  /** @param {Promise<T>} promise */
  constructor(promise) {
    this.#promise = promise;
    promise.then(
      (value) => {
        this.#value = value;
      },
      () => {},
    );
  }

  /**
   * @template U
   * @param {(value: T) => U | Promise<U>} pick
   * @returns {U | Promise<U>}
   */
  use(pick) {
    return this.#value === undefined ? this.#promise.then(pick) : pick(this.#value);
  }
}
