import { isOutage, type Fault } from './errors/endpoint-error';

/** The number of requests that one endpoint is sent at a time. */
export const AT_ONCE = 3;
const FAILURES_TO_GIVE_UP = 5;
const GROUPS_TO_GIVE_UP = 3;

export interface Attempt<Result> {
  result: Result;
  /** Whether the request gave nothing of use. */
  failed: boolean;
  /** Whether it looks as if every further request would fail in the same way. */
  hopeless: boolean;
  /** The group whose further requests would fail in the same way, while the others may not. */
  dooms?: string;
  fault?: Fault;
}

export interface PoolWork<Result> {
  count: number;
  /** Names the groups that a request is in. Failures are counted by the first, such as its prompt. */
  groupsOf?: (index: number) => readonly [string, ...string[]];
  /** Makes one request. The first may call `letOthersStart` once it looks healthy. */
  request: (index: number, letOthersStart: () => void) => Promise<Attempt<Result>>;
  /**
   * Makes a request that should succeed if the endpoint is sound and only the request at `index` is
   * to blame. It gives nothing if none can be made. Its result is not kept.
   */
  control?: (index: number) => Promise<Attempt<Result> | undefined>;
  /** Is awaited before each request. It rules the request out by giving a failure. */
  admit?: (index: number) => Promise<Result | undefined>;
  /** Gives the result of a request that is not made, from the failure that ruled it out. */
  skip: (failure: Result) => Result;
  onResult: (index: number, result: Result, wasAsked: boolean) => void;
  /** Hears of the failure after which no request is made. */
  onGiveUp?: (failure: Attempt<Result>) => void;
}

/**
 * Makes `count` requests to one endpoint, a few at a time. It gives up on a group that has only ever
 * failed, and on an endpoint that is hopeless or out of order for several groups in a row, unless a
 * control request clears it. The results are in the order of the requests. On a cancel it rejects
 * once no request is left open.
 */
export async function runInPool<Result>(
  {
    count,
    groupsOf = () => [''],
    request,
    control,
    admit,
    skip,
    onResult,
    onGiveUp,
  }: PoolWork<Result>,
  signal?: AbortSignal,
): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  let fatal: Attempt<Result> | undefined;
  const doomed = new Map<string, Attempt<Result>>();
  /** A group that has had a success counts as -Infinity. */
  const failures = new Map<string, number>();
  const outage = { groups: new Set<string>(), requests: 0 };
  let letOthersStart = (): void => {};
  // The first request goes ahead, so that a bad key or a refused parameter is met only once.
  const othersMayStart = new Promise<void>((resolve) => (letOthersStart = resolve));

  /** The control request under way. The failures that come meanwhile share it. */
  let checking: Promise<void> | undefined;

  function giveUp(failure: Attempt<Result>): void {
    if (fatal) return;
    fatal = failure;
    onGiveUp?.(failure);
  }

  async function check(index: number, failure: Attempt<Result>): Promise<void> {
    const second = await control?.(index);
    if (!second || second.hopeless || isOutage(second.fault)) giveUp(second ?? failure);
    outage.groups.clear();
    outage.requests = 0;
  }

  async function ask(index: number, group: string): Promise<Result> {
    const attempt = await request(index, letOthersStart);
    failures.set(group, attempt.failed ? (failures.get(group) ?? 0) + 1 : -Infinity);
    if (failures.get(group)! >= FAILURES_TO_GIVE_UP && !doomed.has(group))
      doomed.set(group, attempt);
    if (attempt.dooms !== undefined) doomed.set(attempt.dooms, attempt);
    outage.requests = isOutage(attempt.fault) ? outage.requests + 1 : 0;
    if (outage.requests > 0) outage.groups.add(group);
    else outage.groups.clear();
    const isDown =
      outage.groups.size >= GROUPS_TO_GIVE_UP && outage.requests >= FAILURES_TO_GIVE_UP;
    // No prompt is to blame for a rejected key or an empty account.
    const about = attempt.fault?.about;
    if (about === 'key' || about === 'account') giveUp(attempt);
    if (!fatal && (attempt.hopeless || isDown))
      await (checking ??= check(index, attempt).finally(() => (checking = undefined)));
    return attempt.result;
  }

  async function work(): Promise<void> {
    while (next < count) {
      signal?.throwIfAborted();
      const index = next++;
      const groups = groupsOf(index);
      const ruledOut = fatal ? undefined : await admit?.(index);
      await checking;
      const cause =
        (fatal ?? groups.map((group) => doomed.get(group)).find(Boolean))?.result ?? ruledOut;
      const result = cause ? skip(cause) : await ask(index, groups[0]);
      results[index] = result;
      onResult(index, result, !cause);
      letOthersStart();
    }
  }

  const first = work().finally(letOthersStart);
  const others = Array.from({ length: AT_ONCE - 1 }, () => othersMayStart.then(work));
  await Promise.allSettled([first, ...others]);
  await Promise.all([first, ...others]);
  return results;
}
