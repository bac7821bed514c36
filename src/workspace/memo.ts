export function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** The last result for each owner, which lasts until an input is another object or the owner goes. */
export class Memo<Result> {
  readonly #kept = new WeakMap<object, { inputs: readonly unknown[]; result: Result }>();

  of(owner: object, inputs: readonly unknown[], derive: (previous?: Result) => Result): Result {
    const kept = this.#kept.get(owner);
    if (kept && isSameList(kept.inputs, inputs)) return kept.result;
    const result = derive(kept?.result);
    this.#kept.set(owner, { inputs, result });
    return result;
  }

  /** Works like `of` for work that takes time. A failure is not kept, so the next call tries again. */
  async awaited(
    owner: object,
    inputs: readonly unknown[],
    derive: () => Result,
  ): Promise<Awaited<Result>> {
    const result = this.of(owner, inputs, derive);
    try {
      return await result;
    } catch (error) {
      if (this.#kept.get(owner)?.result === result) this.#kept.delete(owner);
      throw error;
    }
  }
}
