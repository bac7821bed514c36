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

  forget(owner: object): void {
    this.#kept.delete(owner);
  }
}
