const AT_ONCE = 3;
const FAILURES_TO_GIVE_UP = 5;

export interface Attempt<Result> {
  result: Result;
  /** Whether the request gave nothing of use. */
  failed: boolean;
  /** Whether every further request would fail in the same way. */
  hopeless: boolean;
}

export interface PoolWork<Result> {
  count: number;
  /** Makes one request. The first may call `letOthersStart` once it looks healthy. */
  request: (index: number, letOthersStart: () => void) => Promise<Attempt<Result>>;
  /** Gives the result of a request that is not made, from the failure that ended the work. */
  skip: (failure: Result) => Result;
  onResult: (index: number, result: Result) => void;
}

/**
 * Makes `count` requests to one endpoint, a few at a time, and gives up on an endpoint that is
 * hopeless or has only ever failed. The results are in the order of the requests.
 */
export async function runInPool<Result>(
  { count, request, skip, onResult }: PoolWork<Result>,
  signal?: AbortSignal,
): Promise<Result[]> {
  const results: Result[] = [];
  let [next, ended, failures] = [0, 0, 0];
  let fatal: Attempt<Result> | undefined;
  let letOthersStart = (): void => {};
  // The first request goes ahead, so that a bad key or a refused parameter is met only once.
  const othersMayStart = new Promise<void>((resolve) => (letOthersStart = resolve));

  async function ask(index: number): Promise<Result> {
    const attempt = await request(index, letOthersStart);
    ended++;
    if (attempt.failed) failures++;
    const keepsFailing = failures === ended && ended >= FAILURES_TO_GIVE_UP;
    if (attempt.hopeless || keepsFailing) fatal ??= attempt;
    return attempt.result;
  }

  async function work(): Promise<void> {
    while (next < count) {
      signal?.throwIfAborted();
      const index = next++;
      const result = fatal ? skip(fatal.result) : await ask(index);
      results[index] = result;
      onResult(index, result);
      letOthersStart();
    }
  }

  const first = work().then(letOthersStart);
  const others = Array.from({ length: AT_ONCE - 1 }, () => othersMayStart.then(work));
  await Promise.all([first, ...others]);
  return results;
}
