/** Stores what a detector has learnt of a series. It is a blob, so start-up does not read it. */
import type { z } from 'zod';
import type { ChangeState } from '../../core/change';
import type { Draft } from '../../io/storage/draft';
import {
  changeStateSchema,
  learntBlobId,
  type LearntRecord,
} from '../../io/storage/records/changes';
import type { Store } from '../../io/storage/store';

export interface Learnt<State> {
  /** It is absent if the series has learnt nothing yet, or if `isUnreadable`. */
  state?: State;
  isUnreadable: boolean;
  /**
   * Whether the user has accepted a change since the state was written. A `ChangeState` has taken
   * that in already. Any other detector must do so before its next episode.
   */
  isAccepted: boolean;
}

export async function readLearnt<State>(
  store: Store,
  seriesId: string,
  schema: z.ZodType<State>,
): Promise<Learnt<State>> {
  const record = store.get('learnt', seriesId);
  const [blob] = await store.readBlobs([learntBlobId(seriesId)]);
  const state = schema.safeParse(blob).data;
  return {
    state,
    isUnreadable: state === undefined && (record !== undefined || blob !== undefined),
    isAccepted: record?.isAccepted ?? false,
  };
}

/** `state` must be plain JSON, which is what a backup holds. */
export function writeLearnt(
  draft: Draft,
  seriesId: string,
  state: unknown,
  facts: Partial<LearntRecord> = {},
): void {
  draft.put('learnt', { kind: 'other', ...facts, id: seriesId });
  draft.putBlob(learntBlobId(seriesId), state);
}

export function removeLearnt(draft: Draft, seriesId: string): void {
  draft.remove('learnt', seriesId);
  draft.removeBlob(learntBlobId(seriesId));
}

export function readChangeState(store: Store, seriesId: string): Promise<Learnt<ChangeState>> {
  return readLearnt(store, seriesId, changeStateSchema);
}

export function writeChangeState(
  draft: Draft,
  seriesId: string,
  state: ChangeState,
  facts: Partial<LearntRecord> = {},
): void {
  writeLearnt(draft, seriesId, state, { ...facts, kind: 'answers' });
}
