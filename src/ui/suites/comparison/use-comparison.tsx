import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Task } from '../../../core/task';
import type { WorkerApi } from '../../../worker/client';
import { useTask } from '../../data/use-task';
import { useWorkspace } from '../../data/workspace';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';

// A running suite commits many times a second, and each check reads both sides again.
const CHECK_AFTER_MS = 1000;

/**
 * Asks for a comparison when `input` (compared as JSON) changes, and again some time after a commit.
 * `status` shows its progress, or why there is no value and a way to try again.
 */
export function useComparison<Input, Value>(
  input: Input,
  request: (api: WorkerApi, input: Input, task: Task) => Promise<Value>,
): { value?: Value; status: ReactNode } {
  const task = useTask();
  const version = useWorkspace(({ restarts, revision }) => `${restarts}.${revision}`);
  const [answer, setAnswer] = useState<{ value: Value; version: string }>();
  const [attempt, setAttempt] = useState(0);
  const [isCancelled, setCancelled] = useState(false);

  const ask = useEffectEvent(async () => {
    const done = await task.run((api, work) => request(api, input, work));
    if (done) setAnswer({ value: done.value, version });
  });
  const key = JSON.stringify(input);
  // eslint-disable-next-line react-hooks/set-state-in-effect
  useEffect(() => void ask(), [key, attempt]);
  const isStale = !!answer && answer.version !== version;
  const isIdle = !task.running && !task.error && !isCancelled;
  useEffect(() => {
    if (!isStale || !isIdle) return;
    const timer = setTimeout(() => void ask(), CHECK_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isStale, isIdle]);

  const cancel = (): void => {
    task.cancel();
    setCancelled(true);
  };
  const retry = (): void => {
    setCancelled(false);
    setAttempt(attempt + 1);
  };
  if (!task.error && !isCancelled)
    return { value: answer?.value, status: <TaskProgress task={task} onCancel={cancel} /> };
  const action = (
    <Button compact onClick={retry} autoFocus={isCancelled}>
      Try again
    </Button>
  );
  return {
    status: (
      <Notice tone={task.error ? 'critical' : 'neutral'} action={action}>
        {task.error ?? 'The comparison was cancelled.'}
      </Notice>
    ),
  };
}
