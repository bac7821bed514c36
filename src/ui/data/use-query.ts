import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/text';
import type { WorkerApi } from '../../worker/client';
import { useChangeCount } from './use-change-count';
import { call, useWorkspace } from './workspace';

export interface Query<T> {
  /** The latest answer. It stays while a newer one is on its way. */
  data: T | undefined;
  error: string | undefined;
  /** Whether `data` is for an earlier input or an earlier state of the workspace. */
  pending: boolean;
}

type QueryCall<Input, T> = (api: WorkerApi, input: Input) => Promise<T>;

/**
 * Asks the worker whenever `input` (compared as JSON) or the workspace changes.
 * One request is in flight at a time and the latest input wins. An undefined input asks nothing.
 */
export function useQuery<Input, T>(
  input: Input | undefined,
  request: QueryCall<Input, T>,
): Query<T> {
  const version = useWorkspace(
    ({ restarts, revision, refusals, ticks }) => `${restarts}.${revision}.${refusals}.${ticks}`,
  );
  return useLatestAnswer(`${version} ${JSON.stringify(input)}`, input, request);
}

/**
 * Works like `useQuery` for a call that reads nothing but its input, such as the analysis of
 * answers. The input may be huge, and a change to the workspace does not repeat the work.
 */
export function useCalculation<Input, T>(
  input: Input | undefined,
  request: QueryCall<Input, T>,
): Query<T> {
  const restarts = useWorkspace((state) => state.restarts);
  return useLatestAnswer(`${restarts} ${useChangeCount(input)}`, input, request);
}

/** Asks again whenever `version` changes. */
function useLatestAnswer<Input, T>(
  version: string,
  input: Input | undefined,
  request: QueryCall<Input, T>,
): Query<T> {
  const key = input === undefined ? undefined : version;
  const [answer, setAnswer] = useState<{ key?: string; data?: T; error?: string }>({});
  const queue = useRef<{ key?: string; next?: () => Promise<void>; busy?: boolean }>({});

  // A request that waits for a chart can end long after its view has gone.
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);

  useEffect(() => {
    const state = queue.current;
    if (state.key === key) return;
    state.key = key;
    if (input === undefined) {
      state.next = undefined;
      return;
    }
    state.next = () =>
      call((api) => request(api, input)).then(
        (data) => void (isShown.current && setAnswer({ key, data })),
        (error) => void (isShown.current && setAnswer({ key, error: messageOf(error) })),
      );
    if (state.busy) return;
    state.busy = true;
    void (async () => {
      for (let next = state.next; next; next = state.next) {
        state.next = undefined;
        await next();
      }
      state.busy = false;
    })();
  });

  if (key === undefined) return { data: undefined, error: undefined, pending: false };
  const pending = answer.key !== key;
  return { data: answer.data, error: pending ? undefined : answer.error, pending };
}
