/** The run that this page started. It lives outside the views, so it goes on when they close. */
import type { Probe, Run } from '../../core/probes/run';
import type { SampleProgress } from '../../core/probes/sample';
import { MORE_SAMPLES, samplesOfRun, type ProbeSettings } from '../../core/probes/settings';
import type { Progress } from '../../core/task';
import { messageOf } from '../../core/text';
import type { WorkerApi } from '../../worker/client';
import type { Connections, RunOutcome, SampleChanges } from '../../workspace/probes';
import { createTaskSlot } from '../data/task-slot';
import { createUserStore } from '../data/user-stores';
import { call } from '../data/workspace';
import { askForAll } from '../endpoints/local-network';
import { warnBeforeLeaving } from './leaving';

export interface LiveRun extends Probe {
  state: 'running' | 'cancelled' | 'broken' | 'finished';
  /** A sample that has not begun to answer is undefined. */
  samples: (SampleProgress | undefined)[];
  /** How far the scoring is. */
  comparing?: Progress;
  /** The run as `answer` scores it, which is shown while the meaning model works. */
  unchecked?: Run;
  /** The reason why the run broke. */
  error?: string;
  outcome?: RunOutcome;
  /** The id of the stored run that this one adds samples to. */
  grows?: string;
}

export const useLiveRun = createUserStore<{ live?: LiveRun }>(() => ({}), discardRun);

const CHECK_STOPPED = 'The check of meaning was cancelled.';

const slot = createTaskSlot();

function update(change: (live: LiveRun) => Partial<LiveRun>): void {
  useLiveRun.setState(({ live }) => ({ live: live && { ...live, ...change(live) } }));
}

warnBeforeLeaving(
  useLiveRun,
  ({ live }) => live?.state === 'running' || live?.outcome?.saveError !== undefined,
);

/** Starts a new run or, given an `earlier` run, adds samples to that one. `prepare` goes first. */
export async function startRun(
  connections: Connections,
  settings: ProbeSettings,
  earlier?: Run,
  prepare?: (api: WorkerApi) => Promise<void>,
): Promise<void> {
  const { endpoint } = connections;
  const awaited = Array.from(
    { length: samplesOfRun(earlier ? { ...settings, samples: MORE_SAMPLES } : settings) },
    () => undefined,
  );
  const samples = [...(earlier?.samples ?? []), ...awaited];
  useLiveRun.setState({
    live: { endpoint, settings, samples, state: 'running', grows: earlier?.id },
  });

  const report = (changes: SampleChanges): void => {
    if ('unchecked' in changes) return update(() => changes);
    if (!Array.isArray(changes)) return update(() => ({ comparing: changes }));
    const changed = new Map(changes);
    update((live) => ({ samples: live.samples.map((old, index) => changed.get(index) ?? old) }));
  };
  const ending = await slot.run(async (api, task) => {
    await askForAll([connections], task.signal);
    await prepare?.(api);
    return earlier
      ? api.probes.sampleMore(connections, earlier, task)
      : api.probes.run(connections, settings, task);
  }, report);
  if (!ending || ('error' in ending && !earlier && useLiveRun.getState().live?.unchecked))
    return keepUnchecked(settings);
  update(() =>
    'error' in ending
      ? { state: 'broken', error: ending.error }
      : { state: 'finished', outcome: ending.value },
  );
}

/** The answers of a run that stopped during the check of meaning were paid for, so they are saved. */
async function keepUnchecked(settings: ProbeSettings): Promise<void> {
  const { live } = useLiveRun.getState();
  if (live?.state !== 'running' || live.settings !== settings || !live.unchecked) return;
  const { pairs, ...rest } = live.unchecked;
  const outcome = await save({
    ...rest,
    pairs: { ...pairs, method: 'meaning', problem: CHECK_STOPPED },
  });
  update((now) => (now.unchecked === live.unchecked ? { state: 'finished', outcome } : {}));
}

export function cancelRun(): void {
  const { live } = useLiveRun.getState();
  if (live?.unchecked && !live.grows) slot.cancel();
  else discardRun();
}

function discardRun(): void {
  slot.cancel();
  const { live } = useLiveRun.getState();
  if (live?.state !== 'running') return;
  if (live.grows) forgetLiveRun();
  else update(() => ({ state: 'cancelled', unchecked: undefined }));
}

function save(run: Run): Promise<RunOutcome> {
  return call((api) => api.probes.save(run)).catch((error: unknown) => ({
    run,
    saveError: messageOf(error),
  }));
}

export async function saveAgain(run: Run): Promise<void> {
  const outcome = await save(run);
  update((live) => (live.outcome?.run.id === run.id ? { outcome } : {}));
}

export function forgetLiveRun(): void {
  useLiveRun.setState({ live: undefined });
}
