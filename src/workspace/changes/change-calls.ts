import { sharesOverTime, type AnswerShares } from '../../core/change';
import { onsetAt, type Onset } from '../../core/change/dating';
import { Memo } from '../memo';
import { hasSeveralPrompts, requireSeries } from '../series';
import type { Workspace } from '../workspace';
import { acceptChange, type Acceptance } from './accept';
import { readChartedRuns, type EpisodeRange } from './charted-runs';
import { readLearning, type ChangeStanding, type Learning } from './standing';

export interface SharesRequest extends EpisodeRange {
  seriesId: string;
  /** The key of a prompt, as `standing` lists it. */
  prompt: string;
  field?: string;
}

export interface SharesChart extends AnswerShares {
  /** The number of runs that are charted, where others were left out. */
  sampled?: number;
}

export class ChangeCalls {
  readonly #workspace: Workspace;
  // A view asks again after every commit. Only the last series' results are kept, since they may be large.
  readonly #learning = new Memo<Promise<Learning>>();
  readonly #shares = new Memo<Promise<SharesChart | null>>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Accepts the series' change as the new normal. Without a change it does nothing. */
  accept(seriesId: string): Promise<Acceptance> {
    const { store } = this.#workspace;
    return store.transact((draft) => {
      const series = requireSeries(store, seriesId);
      return series.change ? acceptChange(store, draft, series) : { movedBaselines: 0 };
    });
  }

  async standing(seriesId: string): Promise<ChangeStanding> {
    return (await this.#read(seriesId)).standing;
  }

  /** Where the standing change of imported answers began, if their episodes are not runs. */
  async onset(seriesId: string): Promise<Onset | null> {
    const { store, cache } = this.#workspace;
    const series = store.get('series', seriesId);
    if (!series?.change || !series.hasAnswers || !(await hasSeveralPrompts(store, series)))
      return null;
    return onsetAt(await cache.load(seriesId), series.change.since);
  }

  /** Resolves to null if no answers of the prompt are stored for those episodes. */
  shares({ seriesId, prompt, field, first, last }: SharesRequest): Promise<SharesChart | null> {
    const { store } = this.#workspace;
    const series = requireSeries(store, seriesId);
    return this.#shares.of(this, [series, prompt, field, first, last], async () => {
      const { histories, standing } = await this.#read(seriesId);
      const { runs, isSample } = await readChartedRuns(store, series, prompt, { first, last });
      if (runs.length === 0) return null;
      const moved = standing.prompts.find(({ key }) => key === prompt)?.field;
      const shares = sharesOverTime(runs, histories.get(prompt), field ?? moved);
      return { ...shares, sampled: isSample ? runs.length : undefined };
    });
  }

  #read(seriesId: string): Promise<Learning> {
    const { store } = this.#workspace;
    const series = requireSeries(store, seriesId);
    const inputs = [series, store.get('learnt', seriesId), ...store.all('baselines')];
    return this.#learning.of(this, inputs, () => readLearning(store, series));
  }
}
