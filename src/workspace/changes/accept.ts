/** Makes the answers since a change the usual ones. */
import { ChangeDetector, type AcceptedPrompt } from '../../core/change';
import type { Draft } from '../../io/storage/draft';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Store } from '../../io/storage/store';
import { readChangeState, writeChangeState } from './learnt';

const RUNS_SEARCHED = 200;

export interface Acceptance {
  /** The number of pinned baselines that were moved to the latest run of their series. */
  movedBaselines: number;
}

/** Moves a pinned baseline to the latest run that can be one. Returns whether it did. */
async function moveBaseline(store: Store, draft: Draft, seriesId: string): Promise<boolean> {
  if (!store.get('baselines', seriesId)) return false;
  const lookup = { under: [seriesId], backwards: true, limit: RUNS_SEARCHED };
  const runs = await store.history.find('runs', 'episode', lookup);
  const run = runs.find(({ usable, samples }) => usable >= 2 && usable * 2 >= samples);
  if (!run) {
    throw new Error(
      'No recent run has enough usable answers to take the place of the pinned baseline. Run the probe again or unpin the baseline, and then accept.',
    );
  }
  draft.put('baselines', { id: seriesId, runId: run.id });
  return true;
}

/** `inSuite` is given for the series of a prompt whose suite's change is being accepted. */
export async function acceptChange(
  store: Store,
  draft: Draft,
  series: SeriesRecord,
  inSuite?: AcceptedPrompt,
): Promise<Acceptance> {
  const record = store.get('learnt', series.id);
  const { state } = record?.kind === 'answers' ? await readChangeState(store, series.id) : {};
  const detector = new ChangeDetector(state);
  // A prompt's own series needs more evidence than the suite, and would report the change later.
  if (inSuite && !detector.isChanged) detector.makeUsual(inSuite);
  const accepted = new Map(detector.accept().map((prompt) => [prompt.key, prompt]));

  let movedBaselines = Number(await moveBaseline(store, draft, series.id));
  for (const { key } of state?.prompts ?? []) {
    const own = key === series.id ? undefined : store.get('series', key);
    if (own && (own.change || accepted.has(key)))
      movedBaselines += (await acceptChange(store, draft, own, accepted.get(key))).movedBaselines;
  }

  const isAccepted = series.change !== undefined || record?.isAccepted;
  const facts = { ...record, isAccepted, movedBaselines, heldChange: undefined };
  if (state) writeChangeState(draft, series.id, detector.state, facts);
  else if (record) draft.put('learnt', { ...record, ...facts });
  if (series.change) draft.put('series', { ...series, change: undefined });
  return { movedBaselines };
}
