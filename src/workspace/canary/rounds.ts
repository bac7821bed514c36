import {
  acceptCanary,
  advanceCanary,
  CANARY_NAME,
  canarySeriesId,
  describeShift,
  LOGPROB_DISTANCE,
  newCanary,
  statusOf,
  type CanaryStatus,
} from '../../core/canary';
import { ANSWERS_CHANGED, TIME } from '../../core/episodes/fields';
import type { Connection } from '../../io/models/connection';
import { canarySchema, type StoredCanary } from '../../io/storage/records/canary';
import type { Store } from '../../io/storage/store';
import { endOfChange, readLearnt, writeLearnt } from '../changes';
import { addMeasurement, probeSeries } from '../probes';
import type { Workspace } from '../workspace';
import { takeRound } from './take-round';

export const CANARY_COLUMNS = [
  TIME,
  'fault',
  'fault_code',
  LOGPROB_DISTANCE,
  ANSWERS_CHANGED,
  'failed',
];

/** A state that cannot be read is learnt again, and the status then says that it is learning. */
async function readCanary(
  store: Store,
  seriesId: string,
): Promise<{ state: StoredCanary; isAccepted: boolean }> {
  const { state = newCanary(), isAccepted } = await readLearnt(store, seriesId, canarySchema);
  return {
    state: isAccepted
      ? { ...state, change: undefined, strays: undefined, ...acceptCanary(state) }
      : state,
    isAccepted,
  };
}

export async function readCanaryStatus(store: Store, seriesId: string): Promise<CanaryStatus> {
  const { state } = await readCanary(store, seriesId);
  return statusOf(state, state.fault);
}

/** Takes a round and stores it as an episode. A server that is down gives a fault. */
export async function runCanary(
  workspace: Workspace,
  connection: Connection,
  signal: AbortSignal,
): Promise<{ seriesId: string; error?: string }> {
  const { store, now } = workspace;
  const { round, failure } = await takeRound(connection, signal);
  const seriesId = canarySeriesId(connection.endpoint);
  await store.transact(async (draft) => {
    signal.throwIfAborted();
    const identity = { id: seriesId, name: CANARY_NAME };
    const series = probeSeries(workspace, draft, connection.endpoint, identity);
    const { state: before, isAccepted } = await readCanary(store, seriesId);
    const { state, distance } = advanceCanary(before, round, series.length + 1);
    writeLearnt(draft, seriesId, { ...state, fault: failure?.fault });
    const sentence = describeShift(state);
    const change = state.change && { since: state.change.since, sentence: sentence! };
    const wasLost = series.change && !before.change && !isAccepted;
    const ending = wasLost
      ? 'What the canary had learnt could not be read, so it is learning again.'
      : endOfChange(isAccepted);
    await addMeasurement(
      workspace,
      draft,
      { ...series, computed: [], change },
      {
        time: now(),
        measurement: { fault: failure && (failure.fault === 'down' ? 'failed' : 'empty') },
        metrics: {
          // The first round has no distance, yet makes the column, which is then the one charted.
          [LOGPROB_DISTANCE]: distance ?? NaN,
          [ANSWERS_CHANGED]: change ? 1 : 0,
          failed: round.filter((reading) => !reading).length / round.length,
        },
        error: failure?.error,
        changeAt: () => sentence ?? ending,
      },
    );
  });
  return { seriesId, error: failure?.error };
}
