import type { Axis, Range } from '../../core/episodes/axis';
import type { Viewport } from '../../core/episodes/decimate';
import {
  firingsInView,
  orderOf,
  rowOf,
  type FiringOrder,
  type FiringRow,
} from '../../core/timeline/firing-list';
import {
  extentOf,
  firingAt,
  firingNear,
  sortLanes,
  laneKey,
  marksIn,
  passes,
  watchedFrom,
  type LaneFilter,
  type Lane,
  type TimelineKind,
} from '../../core/timeline/lane';
import { episodeFrom } from '../../core/timeline/tracks';
import { findGaps } from '../monitors';
import { Memo } from '../memo';
import { pageOf, type Page, type PageRequest } from '../../core/paging';
import { savedRules } from '../rules';
import { readEvidence, replayedFiring, type Evidence } from './evidence';
import { liveLanes, replayedLanes } from './lanes';
import { replayStamp } from './replayed';
import type { Workspace } from '../workspace';

/** A selection without a dataset is of the live firings. */
export interface TimelineSelection extends LaneFilter {
  datasetId?: string;
}

export interface TimelineOutline {
  datasetId: string | undefined;
  rules: { id: string; name: string }[];
  seriesIds: string[];
  /** The end of the latest gap, which may lie after every episode. */
  until?: number;
  /** Where the watch of each live lane began. */
  watches: (Pick<Lane, 'ruleId' | 'seriesId'> & Record<Axis, number>)[];
}

export interface LaneView extends Pick<Lane, 'ruleId' | 'seriesId' | 'rule' | 'series' | 'remark'> {
  /** The range from the series' first episode to its last. */
  extent: Range;
  marks: Record<TimelineKind, Range[]>;
  /** When a monitor should have run and did not. They are among the unwatched marks too. */
  gaps: (Range & { reason: string })[];
}

export interface TimelineView {
  viewport: Viewport;
  lanes: Page<LaneView>;
  firings: Page<FiringRow>;
}

export type FiringAddress =
  { id: string } | { datasetId?: string; ruleId: string; seriesId: string; episode: number };

export class TimelineCalls {
  readonly #workspace: Workspace;
  readonly #orders = new Memo<Partial<Record<Axis, FiringOrder>>>();
  #kept: { key: string | number; lanes: Promise<Lane[]> } | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async outline(datasetId: string | undefined): Promise<TimelineOutline> {
    const { store, now } = this.#workspace;
    const lanes = await this.#lanes(datasetId);
    const rules = new Map(lanes.map(({ ruleId, rule }) => [ruleId, { id: ruleId, name: rule }]));
    const seriesIds = [...new Set(lanes.map(({ seriesId }) => seriesId))];
    const gaps = await Promise.all(
      datasetId ? [] : seriesIds.map((id) => findGaps(store, id, now())),
    );
    const ends = gaps.flatMap((ofSeries) => ofSeries.at(-1)?.to ?? []);
    const until = ends.length > 0 ? Math.max(...ends) : undefined;
    const watches = (datasetId ? [] : lanes).map((lane) => ({
      ruleId: lane.ruleId,
      seriesId: lane.seriesId,
      episode: watchedFrom(lane, 'episode'),
      time: watchedFrom(lane, 'time'),
    }));
    return { datasetId, rules: [...rules.values()], seriesIds, until, watches };
  }

  /** The lanes of `held`, by `laneKey`, keep their places on the page whatever has fired since. */
  async view(
    selection: TimelineSelection,
    viewport: Viewport,
    pages: Record<'lanes' | 'firings', PageRequest>,
    held: readonly string[] = [],
  ): Promise<TimelineView> {
    const lanes = await this.#lanes(selection.datasetId);
    const passing = lanes.filter((lane) => passes(lane, selection));
    const shown = pageOf(sortLanes(passing, viewport), pages.lanes);
    const staying = held.flatMap((key) => passing.find((lane) => laneKey(lane) === key) ?? []);
    const rows: LaneView[] = [];
    for (const lane of [...new Set([...staying, ...shown.rows])].slice(0, pages.lanes.size)) {
      const { ruleId, seriesId, rule, series, remark } = lane;
      const marks = marksIn(lane, viewport, selection);
      const gaps = selection.datasetId ? [] : await this.#gaps(seriesId, viewport);
      marks.unwatched.push(...gaps);
      const extent = extentOf(lane, viewport.axis);
      rows.push({ ruleId, seriesId, rule, series, remark, extent, marks, gaps });
    }

    const firingTracks = lanes.map(({ tracks }) => tracks.firing);
    const orders = this.#orders.of(this, firingTracks, () => ({}));
    const order = (orders[viewport.axis] ??= orderOf(lanes, viewport.axis));
    const listed = pageOf(firingsInView(lanes, order, viewport, selection), pages.firings);
    const firings = listed.rows.map((at) => rowOf(lanes[order.lane[at]!]!, order.firing[at]!));
    return { viewport, lanes: { ...shown, rows }, firings: { ...listed, rows: firings } };
  }

  /** The firing under a pointer, in the lane of the selection's rule and series. */
  async pick(
    selection: TimelineSelection,
    axis: Axis,
    spot: { x: number; radius: number },
  ): Promise<FiringRow | undefined> {
    const lanes = await this.#lanes(selection.datasetId);
    const lane = lanes.find((one) => passes(one, selection));
    const index = lane && firingNear(lane, axis, spot, selection);
    return lane && index !== undefined ? rowOf(lane, index) : undefined;
  }

  /** Resolves to null if there is no such firing. */
  async evidence(address: FiringAddress): Promise<Evidence | null> {
    const workspace = this.#workspace;
    const { store } = workspace;
    if ('id' in address) {
      const firing = await store.history.get('firings', address.id);
      return firing ? readEvidence(workspace, firing) : null;
    }
    const { datasetId, ruleId, seriesId, episode } = address;
    if (!datasetId) {
      const lanes = await this.#lanes(undefined);
      const lane = lanes.find((one) => passes(one, { ruleId, seriesId }));
      const id = lane?.ids?.[firingAt(lane, episode) ?? -1];
      return id ? this.evidence({ id }) : null;
    }
    const saved = savedRules(store, datasetId).find(({ id }) => id === ruleId);
    if (!saved || !store.get('series', seriesId)) return null;
    const firing = await replayedFiring(workspace, saved, seriesId, episode);
    return firing ? readEvidence(workspace, firing) : null;
  }

  #lanes(datasetId: string | undefined): Promise<Lane[]> {
    const workspace = this.#workspace;
    const key = datasetId ? replayStamp(workspace.store, datasetId) : workspace.store.revision;
    if (this.#kept?.key === key) return this.#kept.lanes;
    const lanes = datasetId ? replayedLanes(workspace, datasetId) : liveLanes(workspace);
    this.#kept = { key, lanes };
    lanes.catch(() => {
      if (this.#kept?.lanes === lanes) this.#kept = undefined;
    });
    return lanes;
  }

  /** Gaps are not kept with the lanes, since they grow with the clock. */
  async #gaps(seriesId: string, { axis, range }: Viewport): Promise<LaneView['gaps']> {
    const { store, cache, now } = this.#workspace;
    let gaps = await findGaps(store, seriesId, now());
    if (axis === 'episode' && gaps.length > 0) {
      const episodes = await cache.load(seriesId);
      gaps = gaps.map(({ from, reason }) => {
        const next = episodeFrom(episodes, from + 1);
        return { from: next - 1, to: Math.min(next, episodes.length), reason };
      });
    }
    return gaps
      .filter(({ from, to }) => to >= range.from && from <= range.to)
      .map(({ from, to, reason }) => ({
        from: Math.max(from, range.from),
        to: Math.min(to, range.to),
        reason,
      }));
  }
}
